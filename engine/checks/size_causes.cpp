// Causes in which the index is right, and the array, the guard or the grid has the wrong size.
#include "engine/checks/index_evidence.h"
#include "engine/checks/naming.h"

#include <bit>
#include <fmt/ranges.h>

namespace warplens::causes {

using fmt::format;

Cause Evidence::wrongSizeof() const {
    const bool hasSpareBlocks = !form.isGuarded &&
                                std::cmp_greater_equal(length, launch.shape.block.x) &&
                                nameOf(length) == std::to_string(length);
    const int64_t wanted = form.limit.value_or(hasSpareBlocks ? threadsInLine() * size : 0) / size;
    if (size != 8 || wanted != 2 * length || length < 2 || array.allocation == nullptr ||
        array.allocation->type || array.place.line == 0) {
        return {};
    }
    return {format("the kernel works on {} elements, and line {} allocates 4 bytes for each, "
                   "where one {} takes 8. Check the type in its sizeof.",
                   named(wanted), array.place.line, array.type.name),
            {inHostCode(Remedy::Kind::ByteCount, array.place)}};
}

Cause Evidence::missingPartner(const Touch& touch) const {
    const uint32_t threads = launch.shape.block.x;
    const int64_t distance = array.indexAt(touch.offset) - touch.thread.thread;
    if (array.space != Space::Shared || form.isComplete || form.dependsOnData ||
        form.axes[0].step != size || std::cmp_not_equal(length, threads) ||
        std::has_single_bit(threads) || distance <= 0 ||
        !std::has_single_bit(static_cast<uint64_t>(distance))) {
        return {};
    }
    return {format("the block's {} threads are no power of two, so this thread has no partner "
                   "{} further on. Check that the partner exists.",
                   threads, distance),
            {atAccess(Remedy::Kind::Guard, {0}, {length})}};
}

std::optional<Box> Evidence::oversizedBox() const {
    auto all = parts();
    std::ranges::sort(all, {}, [](const auto& part) { return part.first.step; });
    if (form.isGuarded || form.constant != 0 || !form.loops.empty() || all.size() < 2 ||
        all[0].first.step != size) {
        return std::nullopt;
    }
    Box box;
    for (size_t place = 0; place < all.size(); ++place) {
        const int64_t step = all[place].first.step;
        const int64_t next = place + 1 < all.size() ? all[place + 1].first.step : length * size;
        if (next <= step || next % step != 0 || reach(all[place].second) < next / step) {
            return std::nullopt;
        }
        box.threads.push_back(reach(all[place].second));
        box.elements.push_back(next / step);
        box.axes.push_back(all[place].second);
    }
    return box.threads != box.elements ? std::optional(box) : std::nullopt;
}

Cause Evidence::bytesOrElements() const {
    const auto bytes = static_cast<int64_t>(array.bytes);
    if (array.isDynamicShared && bytes == 0 && launch.place.line != 0) {
        return {format("the launch does not say how much shared memory {} needs.", array.name),
                {inHostCode(Remedy::Kind::SharedBytes, launch.place)}};
    }
    if (size == 1 || bytes == 0) {
        return {};
    }
    if (array.isDynamicShared) {
        if (std::cmp_not_equal(bytes, launch.shape.block.count())) {
            return {};
        }
        return {format("the launch gives an element count where bytes are due. It needs "
                       "{} * sizeof({}).",
                       bytes, array.type.name),
                {inHostCode(Remedy::Kind::SharedBytes, launch.place)}};
    }
    const std::optional<Matrix> matrix = asMatrix();
    const int64_t cells =
        matrix ? matrix->rows.bound.value_or(0) * matrix->columns.bound.value_or(0) : 0;
    const int64_t covered = form.isGuarded ? cells : threadsInLine();
    const int64_t wanted = form.limit ? *form.limit / size : covered;
    if (wanted != bytes || array.allocation == nullptr) {
        return {};
    }
    const std::string tooSmall =
        format("line {} gives an element count where bytes are due, and needs "
               "{} * sizeof({})",
               array.place.line, wanted, array.type.name);
    const std::string tooMany = format("the kernel takes {} for a number of elements, but that "
                                       "is the size of {} in bytes",
                                       named(wanted), array.name);
    const uint64_t twin = array.allocation->hostTwinBytes;
    const Remedy moreBytes = inHostCode(Remedy::Kind::ByteCount, array.place);
    const Remedy fewerElements = inHostCode(Remedy::Kind::ElementCount, launch.place);
    if (twin == array.bytes * size) {
        return {tooSmall + ".", {moreBytes}};
    }
    if (twin == array.bytes) {
        return {tooMany + ".", {fewerElements}};
    }
    return {format("either {}; or {}.", tooSmall, tooMany), {fewerElements, moreBytes}};
}

Cause Evidence::wrongGuard(const Touch& touch) const {
    const int64_t threads = threadsInLine();
    const int64_t index = array.indexAt(touch.offset);
    const int64_t shift = form.constant / size;
    if (form.isComplete && shift != 0 && form.constant % size == 0 && index - shift >= 0 &&
        index - shift < length && std::abs(shift) < lanesPerWarp) {
        return {format("the access reaches {} {}, which at the array's {} is outside it. The "
                       "edge needs a condition of its own.",
                       counted(std::abs(shift), "element"), shift < 0 ? "back" : "ahead",
                       shift < 0 ? "start" : "end")};
    }
    if (form.limit == (length + 1) * size && shift == 0) {
        return {format("the condition lets the index reach {0}. It has to stay below {0}: "
                       "< instead of <=.",
                       length),
                {atAccess(Remedy::Kind::StrictBound)}};
    }
    if (const std::optional<Box> box = oversizedBox()) {
        const std::string sizes =
            format("{} threads for {} elements", fmt::join(box->threads, " × "),
                   fmt::join(box->elements, " × "));
        if (array.space == Space::Shared) {
            return {format("{} is smaller than the block, which has {}.", array.name, sizes)};
        }
        return {format("a guard is missing. The launch has {}, so each coordinate needs a "
                       "check.",
                       sizes),
                {atAccess(Remedy::Kind::Guard, box->axes, box->elements)}};
    }
    if (form.isGuarded || shift != 0 || index < 0 || array.space != Space::Global) {
        return {};
    }
    if (threads > length) {
        return {format("a guard is missing. The launch has {} threads for {}, so the spare "
                       "ones must do nothing: if (i < {}) {{ ... }}",
                       threads, counted(length, "element"), nameOf(length)),
                {atAccess(Remedy::Kind::Guard, {0}, {length})}};
    }
    return {};
}

Cause Evidence::shortGrid(int64_t gap) const {
    // More threads would not help where the index or its guard passes the element over.
    if (form.constant != 0 || (form.limit && gap * size >= *form.limit)) {
        return {};
    }
    if (const int64_t threads = threadsInLine(); threads != 0 && gap >= threads) {
        return tooFewBlocks(0, length, "elements");
    }
    const std::optional<Matrix> matrix = asMatrix();
    if (!matrix || !matrix->isPlanar() || length % matrix->stride != 0) {
        return {};
    }
    const int64_t columns = matrix->columns.bound.value_or(matrix->stride);
    const int64_t rows = length / matrix->stride;
    const int64_t across = reach(matrix->columnAxis);
    const int64_t down = reach(matrix->rowAxis);
    if ((across < columns || down < rows) && across >= rows && down >= columns) {
        return {format("x and y are swapped. The threads cover {} of {}, but {} has {} of {}.",
                       counted(down, "row"), across, array.name, counted(rows, "row"), columns),
                {inHostCode(Remedy::Kind::SwapGrid, launch.place)}};
    }
    if (gap % matrix->stride >= across && gap % matrix->stride < columns) {
        return tooFewBlocks(matrix->columnAxis, columns, "columns");
    }
    return gap / matrix->stride >= down ? tooFewBlocks(matrix->rowAxis, rows, "rows") : Cause();
}

Cause Evidence::tooFewBlocks(size_t axis, int64_t wanted, std::string_view what) const {
    const int64_t threads = along(launch.shape.block, axis);
    const std::string facts =
        format("{} of {}{} cover{} only {} of the {} {}", counted(reach(axis) / threads, "block"),
               counted(threads, "thread"), axis == 0 ? "" : format(" in {}", "xyz"[axis]),
               reach(axis) == threads ? "s" : "", reach(axis), wanted, what);
    if (form.axes.at(axis).blockStep == 0) {
        return {};
    }
    if (wanted / threads != along(launch.shape.grid, axis)) {
        return {format("the grid is too small: {}.", facts)};
    }
    return {format("the grid's size is rounded down: {0}. An integer division drops the "
                   "rest; ({1} + {2} - 1) / {2} rounds up.",
                   facts, wanted, threads),
            {inHostCode(Remedy::Kind::RoundUp, launch.place, {axis})}};
}

}  // namespace warplens::causes
