#include "gui/map/band.h"

#include "engine/model/values.h"
#include "gui/theme/words.h"

#include <algorithm>
#include <numeric>

namespace warplens {
namespace {

constexpr int64_t mostCells = 4608;
constexpr int64_t longestMatrixSide = 128;
/// Up to this many cells, every block's copy of a shared array is shown.
constexpr uint64_t mostSharedCells = 128;

/// Rounds down, so that index -1 lies at the end of row -1.
int64_t rowOf(int64_t index, int64_t rowLength) {
    return index / rowLength - (index % rowLength < 0 ? 1 : 0);
}

void arrangeAsMatrix(Band& band, const ArrayPicture& array, const std::vector<int64_t>& touched,
                     const std::vector<int64_t>& wanted) {
    const auto width = static_cast<int64_t>(array.rowLength);
    const auto split = [width](const std::vector<int64_t>& indices) {
        std::pair<std::vector<int64_t>, std::vector<int64_t>> axes;
        for (const int64_t index : indices) {
            axes.first.push_back(rowOf(index, width));
            axes.second.push_back((index % width + width) % width);
        }
        return axes;
    };
    const auto [rows, columns] = split(touched);
    const auto [wantedRows, wantedColumns] = split(wanted);
    const int64_t height = (static_cast<int64_t>(array.length) + width - 1) / width;
    band.rowNumbers = visiblePositions(height, rows, wantedRows, longestMatrixSide);
    band.columnNumbers = visiblePositions(width, columns, wantedColumns, longestMatrixSide);
    band.columns = static_cast<int>(band.columnNumbers.size());
    for (const int64_t row : band.rowNumbers) {
        for (const int64_t column : band.columnNumbers) {
            int64_t index = 0;
            if (row == gapEntry || column == gapEntry ||
                __builtin_mul_overflow(row, width, &index)) {
                band.entries.push_back(gapEntry);
                continue;
            }
            index += column;
            const bool shown =
                !isOutside(array, index) || std::ranges::binary_search(touched, index);
            band.entries.push_back(shown ? index : blankEntry);
        }
    }
}

int longestValue(const ArrayPicture& array, const std::vector<int64_t>& entries) {
    constexpr size_t samples = 128;
    size_t longest = 1;
    for (size_t at = 0; at < entries.size(); at += entries.size() / samples + 1) {
        if (const uint8_t* bytes = elementState(array, entries[at]).bytes) {
            longest = std::max(longest, elementText(*array.type, bytes).size());
        }
    }
    const size_t room = entries.size() <= 8 || array.type->fields.size() > 1 ? 14 : 5;
    return static_cast<int>(std::min(longest, room));
}

std::vector<Band::Group> copiesOf(const Scene& scene, uint32_t place) {
    const ArrayPicture& array = scene.array(place);
    std::vector<Band::Group> copies;
    for (uint32_t other = 0; other < scene.picture().arrays.size(); ++other) {
        if (scene.array(other).id == array.id) {
            copies.push_back({{other, 0}, scene.array(other).block});
        }
    }
    if (copies.size() == 1 || copies.size() * array.length > mostSharedCells) {
        return {{{place, 0}}};
    }
    std::ranges::sort(copies, {}, &Band::Group::block);
    return copies;
}

Band::Role roleOf(const ArrayPicture& array) {
    const bool input = array.read && !array.written && array.space != Space::Shared;
    return input ? Band::Role::Input : Band::Role::Output;
}

Band arrayBand(const Scene& scene, uint32_t place, const Focus& focus) {
    const ArrayPicture& array = scene.array(place);
    Band band;
    band.role = roleOf(array);
    band.groups = copiesOf(scene, place);
    band.title = QString::fromStdString(array.name);
    band.facts = Words::arrayFacts(scene, array, band.isFramed());

    std::vector<int64_t> wanted;
    for (const ElementRef& element : focus.elements) {
        if (element.array == array.id) {
            wanted.push_back(element.index);
        }
    }
    std::vector<int64_t> touched = wanted;
    for (const Band::Group& group : band.groups) {
        std::ranges::copy(scene.touchedIndices(group.origin.place), std::back_inserter(touched));
    }
    sortUnique(touched);
    if (array.rowLength > 1 && array.rowLength < array.length) {
        arrangeAsMatrix(band, array, touched, wanted);
    } else {
        band.entries = visiblePositions(static_cast<int64_t>(array.length), std::move(touched),
                                        wanted, mostCells);
    }
    band.characters = longestValue(array, band.entries);
    return band;
}

Band threadBand(const Scene& scene) {
    const Shape& shape = scene.shape();
    Band band;
    for (const uint64_t block : scene.picture().blocks) {
        const auto first = static_cast<int64_t>(band.groups.size() * scene.threadsPerBlock());
        band.groups.push_back({{CellId::threads, first}, block});
    }
    band.entries.resize(scene.threadsPerBlock());
    std::iota(band.entries.begin(), band.entries.end(), 0);
    band.columns = shape.block.dimensions() > 1 ? static_cast<int>(shape.block.x) : 0;
    const bool wholeRows = shape.grid.dimensions() > 1 && shape.grid.x <= band.groups.size();
    band.groupColumns = wholeRows ? static_cast<int>(shape.grid.x) : 0;
    return band;
}

}  // namespace

std::vector<int64_t> visiblePositions(int64_t length, std::vector<int64_t> touched,
                                      const std::vector<int64_t>& wanted, int64_t most) {
    sortUnique(touched);
    if (std::ssize(touched) > most) {
        touched.erase(touched.begin() + most - 1, touched.end() - 1);
    }
    touched.insert(touched.end(), wanted.begin(), wanted.end());
    const int64_t head = length <= most ? length : 1;
    for (int64_t position = 0; position < head; ++position) {
        touched.push_back(position);
    }
    if (length > 0) {
        touched.push_back(length - 1);
    }
    sortUnique(touched);

    std::vector<int64_t> shown;
    for (const int64_t position : touched) {
        if (!shown.empty() && shown.back() + 1 != position) {
            // A gap would take as much room as the one position that it stands for.
            const bool single = position > 0 && position < length && shown.back() + 2 == position;
            shown.push_back(single ? position - 1 : gapEntry);
        }
        shown.push_back(position);
    }
    return shown;
}

std::vector<Band> makeBands(const Scene& scene, const Focus& focus) {
    std::vector<Band> bands;
    if (scene.drawnThreads() == 0) {
        return bands;
    }
    std::vector<uint32_t> places = scene.placesSeenFrom(focus.block());
    // Shared arrays lie next to the threads, and arrays that nobody touches come last.
    std::ranges::sort(places, {}, [&](uint32_t place) {
        const ArrayPicture& array = scene.array(place);
        return std::tuple(roleOf(array), array.space != Space::Shared,
                          !array.read && !array.written, place);
    });
    for (const uint32_t place : places) {
        bands.push_back(arrayBand(scene, place, focus));
    }
    bands.insert(std::ranges::find(bands, Band::Role::Output, &Band::role), threadBand(scene));
    return bands;
}

}  // namespace warplens
