#include "engine/checks/index_causes.h"

#include "engine/checks/index_evidence.h"
#include "engine/checks/naming.h"

#include <fmt/format.h>

namespace warplens::causes {
namespace {

using fmt::format;
using Kind = Remedy::Kind;

/// What cudaMallocPitch rounds a row up to.
constexpr int64_t pitchAlignment = 512;

Cause firstOf(std::initializer_list<Cause> candidates) {
    const auto* found = std::ranges::find_if_not(candidates, &Cause::empty);
    return found == candidates.end() ? Cause() : *found;
}

}  // namespace

Cause Evidence::wrongTerms() const {
    for (size_t axis = 0; axis < form.axes.size() && form.isComplete; ++axis) {
        const auto [step, blockStep, bound] = form.axes[axis];
        const int64_t threads = along(launch.shape.block, axis);
        const int64_t blocks = along(launch.shape.grid, axis);
        // Such an index gives each thread its own element, only in another order.
        const bool interleaves = step == blockStep * blocks;
        if (step <= 0 || blockStep <= 0 || threads == 1 || interleaves) {
            continue;
        }
        const auto say = [&](std::string_view what) {
            return Cause{format(fmt::runtime(std::string(what) +
                                             " A thread's number in the grid is blockIdx.{0} * "
                                             "blockDim.{0} + threadIdx.{0}."),
                                "xyz"[axis], blockStep / step, threads),
                         {atAccess(Kind::IndexTerms, {axis})}};
        };
        if (step == blockStep * threads) {
            return say("the index terms are swapped: the block's size multiplies "
                       "threadIdx.{0} instead of blockIdx.{0}.");
        }
        if (blocks > 1 && step == blockStep) {
            return say("blockIdx.{0} is added to the index without being multiplied by the "
                       "block's size, so the blocks overlap.");
        }
        if (blocks > 1 && blocks != threads && blockStep == step * blocks) {
            return say("the index multiplies blockIdx.{0} by {1}, the number of blocks, but a "
                       "block has {2} threads.");
        }
    }
    return {};
}

Cause Evidence::missingBlock() const {
    const bool hasBlock = std::ranges::any_of(form.axes, &IndexPart::blockStep);
    const IndexPart& x = form.axes[0];
    if (!form.isComplete || hasBlock || x.step != size || !form.loops.empty() ||
        launch.shape.grid.x == 1 || array.space != Space::Global ||
        std::cmp_less_equal(length, launch.shape.block.x)) {
        return {};
    }
    return {"the index leaves out blockIdx.x, so every block works on the same elements. A "
            "thread's number in the grid is blockIdx.x * blockDim.x + threadIdx.x.",
            {atAccess(Kind::BlockIndex)}};
}

Cause Evidence::wrongStride() const {
    const std::optional<Matrix> matrix = asMatrix();
    if (!matrix || !matrix->rows.bound || !matrix->columns.bound) {
        return {};
    }
    const int64_t rows = *matrix->rows.bound;
    const int64_t columns = *matrix->columns.bound;
    if (rows * columns != length || matrix->stride == columns) {
        return {};
    }
    if (matrix->stride == rows && matrix->rowAxis == 0 && matrix->columnAxis == 1 &&
        !transposes()) {
        return {format("x and y are swapped in the index. It multiplies x by {}, where y * {} + "
                       "x would fit an array that is {} wide and {} high.",
                       named(rows), nameOf(rows), rows, columns)};
    }
    return {format("the stride is wrong. The index moves by {} from one row to the next, but "
                   "{} has {} of {} elements.",
                   named(matrix->stride), array.name, counted(rows, "row"), named(columns)),
            {atAccess(Kind::Stride, {}, {matrix->stride, columns})}};
}

Cause Evidence::wrongLoopStep() const {
    const auto all = parts();
    const int64_t blocks = launch.shape.grid.x;
    const int64_t threads = launch.shape.block.x;
    if (all.size() != 2 || all[0].second != 0 || all[1].second < 3 || !form.limit ||
        all[0].first.step != size || all[0].first.blockStep == 0 || blocks == 1 || threads == 1) {
        return {};
    }
    const int64_t step = all[1].first.step / size;
    if (step != threads && step != blocks) {
        return {};
    }
    return {format("the loop steps by {}, but the grid has {} threads, so they come to "
                   "each other's elements. The step has to be blockDim.x * gridDim.x.",
                   step, reach(0)),
            {atAccess(Kind::LoopStep)}};
}

Cause Evidence::pitchAsElements() const {
    const std::optional<Matrix> matrix = asMatrix();
    if (!matrix || array.allocation == nullptr || size == 1 ||
        matrix->stride % pitchAlignment != 0) {
        return {};
    }
    const auto count = [&](const IndexPart& part, size_t axis) {
        return part.bound.value_or(axis < 3 ? reach(axis) : 0);
    };
    const bool fits =
        std::cmp_equal(count(matrix->rows, matrix->rowAxis) * matrix->stride, array.bytes) &&
        count(matrix->columns, matrix->columnAxis) * size <= matrix->stride;
    if (!fits) {
        return {};
    }
    return {format("the index moves by {} elements from one row to the next, but that "
                   "is a row's length in bytes. A pitch has to be added to a char "
                   "pointer: ({}*)((char*){} + row * {}).",
                   named(matrix->stride), array.type.name, array.name, nameOf(matrix->stride))};
}

Cause Evidence::gridIndexInShared(const Touch& touch) const {
    const bool hasBlock = std::ranges::any_of(form.axes, &IndexPart::blockStep);
    if (array.space != Space::Shared || !hasBlock || !form.isComplete || touch.thread.block == 0) {
        return {};
    }
    return {format("the index grows with blockIdx, but each block has its own {}, which "
                   "starts at 0. Index it by the thread's place in its block, as with "
                   "threadIdx.x.",
                   array.name)};
}

Cause Evidence::overflow(const Touch& touch) const {
    const Dim3 thread = launch.shape.block.position(touch.thread.thread);
    const Dim3 block = launch.shape.grid.position(touch.thread.block);
    for (const IndexProduct& product : form.products) {
        auto exact = static_cast<double>(product.constant);
        for (size_t axis = 0; axis < product.axes.size(); ++axis) {
            const IndexPart& part = product.axes.at(axis);
            exact += static_cast<double>(part.step) * static_cast<double>(along(thread, axis)) +
                     static_cast<double>(part.blockStep) * static_cast<double>(along(block, axis));
        }
        if (touch.offset < 0 && exact > INT32_MAX) {
            return {format("the product on line {} is {:.0f} for this thread, but an int ends at "
                           "{}, so it wraps around. Compute it as a long long.",
                           product.place.line, exact, INT32_MAX),
                    {{Kind::WiderProduct, product.place}}};
        }
    }
    return {};
}

Cause ofSharedIndex(const LaunchContext& launch, uint32_t site, const Array& array) {
    const Evidence evidence(launch, site, array);
    return firstOf({evidence.wrongTerms(), evidence.wrongStride(), evidence.missingBlock(),
                    evidence.wrongLoopStep()});
}

Cause ofWrongTerms(const LaunchContext& launch, uint32_t site, const Array& array) {
    return Evidence(launch, site, array).wrongTerms();
}

Cause ofOverrun(const LaunchContext& launch, const Touch& touch) {
    const Evidence evidence(launch, touch.site, *touch.array);
    return firstOf({evidence.overflow(touch), evidence.bytesOrElements(), evidence.wrongTerms(),
                    evidence.gridIndexInShared(touch), evidence.pitchAsElements(),
                    evidence.wrongSizeof(), evidence.wrongStride(), evidence.wrongGuard(touch),
                    evidence.missingPartner(touch)});
}

Cause ofGap(const LaunchContext& launch, uint32_t site, const Array& array, uint64_t index) {
    return firstOf({ofSharedIndex(launch, site, array),
                    Evidence(launch, site, array).shortGrid(static_cast<int64_t>(index))});
}

Cause ofUnsetElement(const Touch& touch) {
    const Array& array = *touch.array;
    if (array.space == Space::Shared) {
        return {{}, {{.kind = Kind::StartAtZero, .subject = array.name}}};
    }
    if (array.allocation == nullptr) {
        return {};
    }
    if (const std::optional<LastWriter>& writer = array.allocation->lastWriter) {
        const Cause cause = writer->causeOfGap(touch.offset);
        return cause.empty()
                   ? cause
                   : Cause{format("in {}, {}", writer->kernel, cause.text), cause.remedies};
    }
    if (array.allocation->unsetUpload.copy.line != 0 || array.allocation->filled.line == 0) {
        return {};
    }
    const uint64_t length = array.length();
    if (array.type.size > 1 && array.storage->allSet(0, length) &&
        !array.storage->allSet(length, 1)) {
        return {format("line {2} gives an element count where bytes are due. It has "
                       "set {0} bytes, and {0} elements need {0} * sizeof({1}).",
                       length, array.type.name, array.allocation->filled.line),
                {{.kind = Kind::ByteCount,
                  .place = array.allocation->filled,
                  .name = array.type.name}}};
    }
    if (array.type.size < sizeof(void*) && array.bytes > sizeof(void*) &&
        array.storage->allSet(0, sizeof(void*)) && !array.storage->allSet(sizeof(void*), 1)) {
        return {
            format("line {} has set only 8 bytes, the size of a pointer. That is what "
                   "sizeof gives for a pointer, and for an array that is a function's parameter.",
                   array.allocation->filled.line)};
    }
    return {};
}

bool wrapsAround(const LaunchContext& launch, uint32_t site, const Array& array) {
    return Evidence(launch, site, array).oversizedBox().has_value();
}

}  // namespace warplens::causes
