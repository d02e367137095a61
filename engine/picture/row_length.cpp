#include "engine/picture/row_length.h"

#include <algorithm>
#include <map>
#include <set>

namespace warplens {
namespace {

/// Shorter arrays read best as one row, with their connectors.
constexpr uint64_t shortestMatrix = 128;
constexpr uint64_t shortestSide = 4;

/// Nothing of it is left out, raced on or overrun, so the code's own stride is right.
bool isWalkedCleanly(const ArrayPicture& array) {
    return array.overview->outside->count == 0 &&
           std::ranges::all_of(array.marks, [](uint8_t marks) {
               return (hasMark(marks, Mark::Read) || hasMark(marks, Mark::Written)) &&
                      !hasMark(marks, Mark::Race);
           });
}

/// 0 where the index does not walk a matrix.
uint64_t rowOfLoop(const IndexForm& index, const Shape& shape, uint64_t elementSize) {
    const auto elements = [&](int64_t bytes) { return std::abs(bytes) / elementSize; };
    const uint64_t perThread = elements(index.axes[0].step);
    const uint64_t perBlock = elements(index.axes[0].blockStep);
    for (const IndexPart& loop : index.loops) {
        const uint64_t perRound = elements(loop.step);
        if (perRound == 1 && perThread > 1) {
            return perThread;
        }
        if (perThread == 1 && perRound == shape.block.x) {
            return perBlock > perRound ? perBlock : 0;
        }
        // A grid-stride loop has no rows.
        if (perThread == 1 && perRound % shape.threads() != 0) {
            return perRound;
        }
    }
    return 0;
}

/// `votes` has the support for each step between indices. 0 where none will do.
uint64_t likeliestRow(const std::map<uint64_t, uint64_t>& votes, uint64_t length) {
    uint64_t row = 0;
    uint64_t most = 0;
    for (const auto& [step, count] : votes) {
        // Of two steps with like support, the shorter is one within a row, as in RGB.
        if (step > 1 && step < length && 2 * count > most) {
            most = count;
            row = step;
        }
    }
    return row;
}

}  // namespace

void inferFromIndices(ArrayPicture& array, const Shape& shape, std::span<const IndexForm> indices) {
    const uint64_t size = array.type->size;
    const bool isFlat = shape.block.dimensions() == 1 && shape.grid.dimensions() == 1;
    for (const IndexForm& index : indices) {
        if (index.dependsOnData) {
            continue;
        }
        if (isFlat && array.rowLength == 0 && array.length >= shortestMatrix) {
            const uint64_t row = rowOfLoop(index, shape, size);
            if (row >= shortestSide && array.length % row == 0 &&
                array.length / row >= shortestSide) {
                array.rowLength = row;
            }
        }
        const IndexPart& depth = index.axes[2];
        const uint64_t slice = std::abs(shape.block.z > 1 ? depth.step : depth.blockStep) / size;
        if (array.sliceRows == 0 && array.rowLength != 0 && slice > array.rowLength &&
            slice < array.length && slice % array.rowLength == 0) {
            array.sliceRows = slice / array.rowLength;
        }
    }
}

void inferRowLengths(Picture& picture, const Shape& shape) {
    if (shape.block.y == 1 && shape.grid.y == 1) {
        return;
    }
    // The indices of each thread, by its column and row in the whole grid.
    using Position = std::tuple<uint64_t, uint64_t, uint64_t>;
    using Indices = std::map<Position, std::vector<int64_t>>;
    std::map<std::tuple<uint32_t, uint32_t, AccessKind>, Indices> bySite;
    constexpr uint64_t sampled = 4;
    const Dim3 origin = shape.grid.position(picture.blocks.empty() ? 0 : picture.blocks[0]);
    // How far the threads reach that touch anything.
    uint64_t width = 0;
    uint64_t height = 0;
    for (const Access& access : picture.accesses) {
        const Dim3 block =
            shape.grid.position(picture.blocks[access.thread() / shape.block.count()]);
        const Dim3 thread = shape.block.position(access.thread() % shape.block.count());
        const uint64_t x = uint64_t{block.x - origin.x} * shape.block.x + thread.x;
        const uint64_t y = uint64_t{block.y - origin.y} * shape.block.y + thread.y;
        width = std::max(width, x + 1);
        height = std::max(height, y + 1);
        if (x < sampled && y < sampled) {
            bySite[{access.array(), access.line(), access.kind()}]
                  [{x, y, uint64_t{block.z} * shape.block.z + thread.z}]
                      .push_back(access.index());
        }
    }
    // Steps between threads count for more than steps within one.
    std::map<uint32_t, std::map<uint64_t, uint64_t>> votes;
    std::set<uint32_t> runsAlongX;
    const bool seesWholeRows =
        picture.blocks.size() >= shape.grid.x &&
        picture.blocks[shape.grid.x - 1] - picture.blocks[0] == shape.grid.x - 1;
    for (const auto& [site, threads] : bySite) {
        const auto vote = [&votes, array = std::get<0>(site)](int64_t step, uint64_t weight) {
            votes[array][std::abs(step)] += weight;
        };
        for (const auto& [position, indices] : threads) {
            const auto [x, y, z] = position;
            for (const Position& neighbour : {Position{x + 1, y, z}, Position{x, y + 1, z}}) {
                if (const auto other = threads.find(neighbour); other != threads.end()) {
                    vote(other->second[0] - indices[0], 8);
                    if (std::get<0>(neighbour) != x && other->second[0] - indices[0] == 1) {
                        runsAlongX.insert(std::get<0>(site));
                    }
                }
            }
            if (indices.size() > 1) {
                vote(indices[1] - indices[0], 1);
            }
        }
    }
    for (const auto& [place, steps] : votes) {
        ArrayPicture& array = picture.arrays[place];
        if (array.rowLength != 0) {
            continue;
        }
        array.rowLength = likeliestRow(steps, array.length);
        // A wrong stride should show as wrong, in an array whose rows are as long as the threads'.
        const bool hasOtherRows = array.rowLength != 0 && width > 1 && array.length % width == 0 &&
                                  (array.length == width * height ||
                                   (seesWholeRows && array.length % array.rowLength != 0));
        if (hasOtherRows && runsAlongX.contains(place) && !isWalkedCleanly(array)) {
            array.rowLength = width;
        }
    }
}

}  // namespace warplens
