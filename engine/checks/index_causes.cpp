#include "engine/checks/index_causes.h"

#include "engine/checks/naming.h"

#include <bit>
#include <fmt/ranges.h>

namespace warplens::causes {
namespace {

using fmt::format;
using Kind = Remedy::Kind;

/// What cudaMallocPitch rounds a row up to.
constexpr int64_t pitchAlignment = 512;

/// Along each coordinate, the innermost first.
struct Box {
    std::vector<int64_t> threads;
    std::vector<int64_t> elements;
    std::vector<size_t> axes;
};

/// One access, its array and its launch, with all steps in elements.
class Evidence {
public:
    Evidence(const LaunchContext& context, uint32_t site, const Array& touched)
        : launch(context), array(touched), access(site), form(context.facts->indexAt(site)),
          size(touched.type.size), length(static_cast<int64_t>(touched.length())) {}

    /// The block's term is not as long as a block.
    [[nodiscard]] Cause wrongTerms() const {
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

    [[nodiscard]] Cause missingBlock() const {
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

    /// For `row * S + column` in an array that holds exactly rows × columns.
    [[nodiscard]] Cause wrongStride() const {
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
            return {
                format("x and y are swapped in the index. It multiplies x by {}, where y * {} + "
                       "x would fit an array that is {} wide and {} high.",
                       named(rows), nameOf(rows), rows, columns)};
        }
        return {format("the stride is wrong. The index moves by {} from one row to the next, but "
                       "{} has {} of {} elements.",
                       named(matrix->stride), array.name, counted(rows, "row"), named(columns)),
                {atAccess(Kind::Stride, {}, {matrix->stride, columns})}};
    }

    /// A loop over the whole array that steps by less than the grid's threads.
    [[nodiscard]] Cause wrongLoopStep() const {
        const auto all = parts();
        const int64_t blocks = launch.shape.grid.x;
        const int64_t threads = launch.shape.block.x;
        if (all.size() != 2 || all[0].second != 0 || all[1].second < 3 || !form.limit ||
            all[0].first.step != size || all[0].first.blockStep == 0 || blocks == 1 ||
            threads == 1) {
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

    /// Rows as many bytes apart as the index has elements between them.
    [[nodiscard]] Cause pitchAsElements() const {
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

    /// Exactly half the room that elements of 8 bytes need.
    [[nodiscard]] Cause wrongSizeof() const {
        const bool hasSpareBlocks = !form.isGuarded &&
                                    std::cmp_greater_equal(length, launch.shape.block.x) &&
                                    nameOf(length) == std::to_string(length);
        const int64_t wanted =
            form.limit.value_or(hasSpareBlocks ? threadsInLine() * size : 0) / size;
        if (size != 8 || wanted != 2 * length || length < 2 || array.allocation == nullptr ||
            array.allocation->type || array.place.line == 0) {
            return {};
        }
        return {format("the kernel works on {} elements, and line {} allocates 4 bytes for each, "
                       "where one {} takes 8. Check the type in its sizeof.",
                       named(wanted), array.place.line, array.type.name),
                {inHostCode(Kind::ByteCount, array.place)}};
    }

    [[nodiscard]] Cause gridIndexInShared(const Touch& touch) const {
        const bool hasBlock = std::ranges::any_of(form.axes, &IndexPart::blockStep);
        if (array.space != Space::Shared || !hasBlock || !form.isComplete ||
            touch.thread.block == 0) {
            return {};
        }
        return {format("the index grows with blockIdx, but each block has its own {}, which "
                       "starts at 0. Index it by the thread's place in its block, as with "
                       "threadIdx.x.",
                       array.name)};
    }

    /// An index that is negative because a product has wrapped around for this very thread.
    [[nodiscard]] Cause overflow(const Touch& touch) const {
        const Dim3 thread = launch.shape.block.position(touch.thread.thread);
        const Dim3 block = launch.shape.grid.position(touch.thread.block);
        for (const IndexProduct& product : form.products) {
            auto exact = static_cast<double>(product.constant);
            for (size_t axis = 0; axis < product.axes.size(); ++axis) {
                const IndexPart& part = product.axes.at(axis);
                exact +=
                    static_cast<double>(part.step) * static_cast<double>(along(thread, axis)) +
                    static_cast<double>(part.blockStep) * static_cast<double>(along(block, axis));
            }
            if (touch.offset < 0 && exact > INT32_MAX) {
                return {
                    format("the product on line {} is {:.0f} for this thread, but an int ends at "
                           "{}, so it wraps around. Compute it as a long long.",
                           product.place.line, exact, INT32_MAX),
                    {{Kind::WiderProduct, product.place}}};
            }
        }
        return {};
    }

    /// A tree over a block's elements, in which some have no partner.
    [[nodiscard]] Cause missingPartner(const Touch& touch) const {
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
                {atAccess(Kind::Guard, {0}, {length})}};
    }

    /// An index of two or three coordinates with no guard, whose threads cover more than the array.
    [[nodiscard]] std::optional<Box> oversizedBox() const {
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

    /// A number that the kernel takes for the length is the array's size in bytes.
    [[nodiscard]] Cause bytesOrElements() const {
        const auto bytes = static_cast<int64_t>(array.bytes);
        if (array.isDynamicShared && bytes == 0 && launch.place.line != 0) {
            return {format("the launch does not say how much shared memory {} needs.", array.name),
                    {inHostCode(Kind::SharedBytes, launch.place)}};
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
                    {inHostCode(Kind::SharedBytes, launch.place)}};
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
        const Remedy moreBytes = inHostCode(Kind::ByteCount, array.place);
        const Remedy fewerElements = inHostCode(Kind::ElementCount, launch.place);
        if (twin == array.bytes * size) {
            return {tooSmall + ".", {moreBytes}};
        }
        if (twin == array.bytes) {
            return {tooMany + ".", {fewerElements}};
        }
        return {format("either {}; or {}.", tooSmall, tooMany), {fewerElements, moreBytes}};
    }

    [[nodiscard]] Cause wrongGuard(const Touch& touch) const {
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
                    {atAccess(Kind::StrictBound)}};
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
                    {atAccess(Kind::Guard, box->axes, box->elements)}};
        }
        if (form.isGuarded || shift != 0 || index < 0 || array.space != Space::Global) {
            return {};
        }
        if (threads > length) {
            return {format("a guard is missing. The launch has {} threads for {}, so the spare "
                           "ones must do nothing: if (i < {}) {{ ... }}",
                           threads, counted(length, "element"), nameOf(length)),
                    {atAccess(Kind::Guard, {0}, {length})}};
        }
        return {};
    }

    [[nodiscard]] Cause shortGrid(int64_t gap) const {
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
                    {inHostCode(Kind::SwapGrid, launch.place)}};
        }
        if (gap % matrix->stride >= across && gap % matrix->stride < columns) {
            return tooFewBlocks(matrix->columnAxis, columns, "columns");
        }
        return gap / matrix->stride >= down ? tooFewBlocks(matrix->rowAxis, rows, "rows") : Cause();
    }

private:
    /// An index of the form `row * stride + column`. A loop's axis is past the third.
    struct Matrix {
        IndexPart rows;
        IndexPart columns;
        size_t rowAxis;
        size_t columnAxis;
        int64_t stride;

        [[nodiscard]] bool isPlanar() const { return rowAxis < 3 && columnAxis < 3; }
    };

    static int64_t along(Dim3 extent, size_t axis) {
        return std::array{extent.x, extent.y, extent.z}.at(axis);
    }

    /// The element comes from one that is indexed the other way round.
    [[nodiscard]] bool transposes() const {
        const std::optional<uint32_t> source = launch.facts->copiedFrom(access);
        return source && launch.facts->indexAt(*source).axes[0].step == size;
    }

    /// How many different values the coordinate takes.
    [[nodiscard]] int64_t reach(size_t axis) const {
        return along(launch.shape.block, axis) *
               (form.axes.at(axis).blockStep != 0 ? along(launch.shape.grid, axis) : 1);
    }

    /// With their axes.
    [[nodiscard]] std::vector<std::pair<IndexPart, size_t>> parts() const {
        std::vector<std::pair<IndexPart, size_t>> all;
        for (size_t axis = 0; axis < form.axes.size() + form.loops.size(); ++axis) {
            const IndexPart& part = axis < 3 ? form.axes[axis] : form.loops[axis - 3];
            if (!form.isComplete ||
                (axis < 3 && part.blockStep != 0 &&
                 part.blockStep != part.step * along(launch.shape.block, axis))) {
                return {};
            }
            if (part.counts()) {
                all.emplace_back(part, axis);
            }
        }
        return all;
    }

    /// Where the index is the thread's number along x: how many threads there are. Else 0.
    [[nodiscard]] int64_t threadsInLine() const {
        const auto all = parts();
        return all.size() == 1 && all[0].second == 0 && all[0].first.step == size ? reach(0) : 0;
    }

    [[nodiscard]] std::optional<Matrix> asMatrix() const {
        auto all = parts();
        std::ranges::sort(all, {}, [](const auto& part) { return part.first.step; });
        if (all.size() != 2 || all[0].first.step != size || all[1].first.step <= size ||
            all[1].first.step % size != 0 || form.constant != 0) {
            return std::nullopt;
        }
        return Matrix{all[1].first, all[0].first, all[1].second, all[0].second,
                      all[1].first.step / size};
    }

    [[nodiscard]] Cause tooFewBlocks(size_t axis, int64_t wanted, std::string_view what) const {
        const int64_t threads = along(launch.shape.block, axis);
        const std::string facts =
            format("{} of {} cover only {} of the {} {}", counted(reach(axis) / threads, "block"),
                   counted(threads, "thread"), reach(axis), wanted, what);
        if (form.axes.at(axis).blockStep == 0) {
            return {};
        }
        if (wanted / threads != along(launch.shape.grid, axis)) {
            return {format("the grid is too small: {}.", facts)};
        }
        return {format("the grid's size is rounded down: {0}. An integer division drops the "
                       "rest; ({1} + {2} - 1) / {2} rounds up.",
                       facts, wanted, threads),
                {inHostCode(Kind::RoundUp, launch.place, {axis})}};
    }

    [[nodiscard]] Remedy atAccess(Kind kind, std::vector<size_t> axes = {},
                                  std::vector<int64_t> extents = {}) const {
        return {kind,
                (*launch.sites)[access].place,
                {},
                array.name,
                {},
                std::move(axes),
                std::move(extents),
                launch.facts->numbers()};
    }

    [[nodiscard]] Remedy inHostCode(Kind kind, Place place, std::vector<size_t> axes = {}) const {
        return {.kind = kind, .place = place, .name = array.type.name, .axes = std::move(axes)};
    }

    /// The one argument that has this value, or else the number.
    [[nodiscard]] std::string nameOf(int64_t value) const {
        const std::vector<NamedNumber> numbers = launch.facts->numbers();
        return std::ranges::count(numbers, value, &NamedNumber::value) == 1
                   ? std::ranges::find(numbers, value, &NamedNumber::value)->name
                   : std::to_string(value);
    }

    /// "width = 8", or "8".
    [[nodiscard]] std::string named(int64_t value) const {
        const std::string name = nameOf(value);
        return name == std::to_string(value) ? name : format("{} = {}", name, value);
    }

    const LaunchContext& launch;
    const Array& array;
    uint32_t access;
    IndexForm form;
    int64_t size;
    int64_t length;
};

Cause firstOf(std::initializer_list<Cause> candidates) {
    const auto* found = std::ranges::find_if_not(candidates, &Cause::empty);
    return found == candidates.end() ? Cause() : *found;
}

}  // namespace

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
