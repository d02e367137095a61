#include "engine/checks/index_causes.h"

#include "engine/checks/naming.h"

#include <fmt/format.h>

namespace warplens::causes {
namespace {

using fmt::format;

/// One access, its array and its launch, with all steps in elements.
class Evidence {
public:
    Evidence(const LaunchContext& context, uint32_t site, const Array& touched)
        : launch(context), array(touched), form(context.facts->indexAt(site)),
          size(touched.type.size), length(static_cast<int64_t>(touched.length())) {}

    /// The block's term is not as long as a block.
    [[nodiscard]] std::string wrongTerms() const {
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
                return format(fmt::runtime(std::string(what) +
                                           " A thread's number in the grid is blockIdx.{0} * "
                                           "blockDim.{0} + threadIdx.{0}."),
                              "xyz"[axis], blockStep / step, threads);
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

    [[nodiscard]] std::string missingBlock() const {
        const bool hasBlock = std::ranges::any_of(form.axes, &IndexPart::blockStep);
        const IndexPart& x = form.axes[0];
        if (!form.isComplete || hasBlock || x.step != size || !form.loops.empty() ||
            launch.shape.grid.x == 1 || array.space != Space::Global ||
            length <= launch.shape.block.x) {
            return {};
        }
        return "the index leaves out blockIdx.x, so every block works on the same elements. A "
               "thread's number in the grid is blockIdx.x * blockDim.x + threadIdx.x.";
    }

    /// For `row * S + column` in an array that holds exactly rows × columns.
    [[nodiscard]] std::string wrongStride() const {
        const std::optional<Matrix> matrix = asMatrix();
        if (!matrix || !matrix->rows.bound || !matrix->columns.bound) {
            return {};
        }
        const int64_t rows = *matrix->rows.bound;
        const int64_t columns = *matrix->columns.bound;
        if (rows * columns != length || matrix->stride == columns) {
            return {};
        }
        if (matrix->stride == rows && matrix->rowAxis == 0 && matrix->columnAxis == 1) {
            return format("x and y are swapped in the index. It multiplies x by {0}, where "
                          "y * {0} + x would fit an array that is {0} wide and {1} high.",
                          named(rows), columns);
        }
        return format("the stride is wrong. The index moves by {} from one row to the next, but "
                      "{} has {} of {} elements.",
                      named(matrix->stride), array.name, counted(rows, "row"), named(columns));
    }

    /// A number that the kernel takes for the length is the array's size in bytes.
    [[nodiscard]] std::string bytesOrElements() const {
        const auto bytes = static_cast<int64_t>(array.bytes);
        if (size == 1 || bytes == 0) {
            return {};
        }
        if (array.isDynamicShared) {
            return std::cmp_equal(bytes, launch.shape.block.count())
                       ? format("the launch gives an element count where bytes are due. It needs "
                                "{} * sizeof({}).",
                                bytes, array.type.name)
                       : "";
        }
        const std::optional<Matrix> matrix = asMatrix();
        const int64_t cells =
            matrix ? matrix->rows.bound.value_or(0) * matrix->columns.bound.value_or(0) : 0;
        const int64_t wanted =
            form.limit ? *form.limit / size : (form.isGuarded ? cells : threadsInLine());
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
        if (twin == array.bytes * size) {
            return tooSmall + ".";
        }
        return twin == array.bytes ? tooMany + "." : format("either {}; or {}.", tooSmall, tooMany);
    }

    [[nodiscard]] std::string wrongGuard(const Touch& touch) const {
        const int64_t threads = threadsInLine();
        const int64_t index = array.indexAt(touch.offset);
        const int64_t shift = form.constant / size;
        if (form.isComplete && shift != 0 && form.constant % size == 0 && index - shift >= 0 &&
            index - shift < length && std::abs(shift) < lanesPerWarp) {
            return format("the access reaches {} {}, and nothing keeps the {} from doing so. "
                          "The edge needs a condition of its own.",
                          counted(std::abs(shift), "element"), shift < 0 ? "back" : "ahead",
                          shift < 0 ? "first ones" : "last ones");
        }
        if (form.limit == (length + 1) * size && shift == 0) {
            return format("the condition lets the index reach {0}. It has to stay below {0}: "
                          "< instead of <=.",
                          length);
        }
        if (form.isGuarded || shift != 0 || index < 0 || array.space != Space::Global) {
            return {};
        }
        if (threads > length) {
            return format("a guard is missing. The launch has {} threads for {}, so the spare "
                          "ones must do nothing: if (i < {}) {{ ... }}",
                          threads, counted(length, "element"), nameOf(length));
        }
        const std::optional<Matrix> matrix = asMatrix();
        if (matrix && matrix->isPlanar() && length % matrix->stride == 0 &&
            reach(matrix->columnAxis) >= matrix->stride &&
            reach(matrix->rowAxis) >= length / matrix->stride) {
            return format("a guard is missing. The launch has {} × {} threads for {} × {} "
                          "elements, so both coordinates need a check.",
                          reach(matrix->columnAxis), reach(matrix->rowAxis), matrix->stride,
                          length / matrix->stride);
        }
        return {};
    }

    [[nodiscard]] std::string shortGrid(int64_t gap) const {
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
            return format("x and y are swapped. The threads cover {} of {}, but {} has {} of {}.",
                          counted(down, "row"), across, array.name, counted(rows, "row"), columns);
        }
        if (gap % matrix->stride >= across && gap % matrix->stride < columns) {
            return tooFewBlocks(matrix->columnAxis, columns, "columns");
        }
        return gap / matrix->stride >= down ? tooFewBlocks(matrix->rowAxis, rows, "rows") : "";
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

    [[nodiscard]] std::string tooFewBlocks(size_t axis, int64_t wanted,
                                           std::string_view what) const {
        const int64_t threads = along(launch.shape.block, axis);
        const std::string facts =
            format("{} of {} cover only {} of the {} {}", counted(reach(axis) / threads, "block"),
                   counted(threads, "thread"), reach(axis), wanted, what);
        if (form.axes.at(axis).blockStep == 0) {
            return {};
        }
        return wanted / threads != along(launch.shape.grid, axis)
                   ? format("the grid is too small: {}.", facts)
                   : format("the grid's size is rounded down: {0}. An integer division drops the "
                            "rest; ({1} + {2} - 1) / {2} rounds up.",
                            facts, wanted, threads);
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
    IndexForm form;
    int64_t size;
    int64_t length;
};

std::string firstOf(std::initializer_list<std::string> candidates) {
    const auto* found = std::ranges::find_if_not(candidates, &std::string::empty);
    return found == candidates.end() ? std::string() : *found;
}

}  // namespace

std::string ofSharedIndex(const LaunchContext& launch, uint32_t site, const Array& array) {
    const Evidence evidence(launch, site, array);
    return firstOf({evidence.wrongTerms(), evidence.wrongStride(), evidence.missingBlock()});
}

std::string ofOverrun(const LaunchContext& launch, const Touch& touch) {
    const Evidence evidence(launch, touch.site, *touch.array);
    return firstOf({evidence.bytesOrElements(), evidence.wrongTerms(), evidence.wrongStride(),
                    evidence.wrongGuard(touch)});
}

std::string ofGap(const LaunchContext& launch, uint32_t site, const Array& array, uint64_t index) {
    return firstOf({ofSharedIndex(launch, site, array),
                    Evidence(launch, site, array).shortGrid(static_cast<int64_t>(index))});
}

std::string ofUnsetElement(const Touch& touch) {
    const Array& array = *touch.array;
    if (array.allocation == nullptr) {
        return {};
    }
    if (const std::optional<LastWriter>& writer = array.allocation->lastWriter) {
        const std::string cause = writer->causeOfGap(touch.offset);
        return cause.empty() ? cause : format("in {}, {}", writer->kernel, cause);
    }
    const uint64_t length = array.length();
    if (array.type.size > 1 && array.storage->allSet(0, length) &&
        !array.storage->allSet(length, 1)) {
        return format("a copy or cudaMemset was given an element count where bytes are due. It has "
                      "set {0} bytes, and {0} elements need {0} * sizeof({1}).",
                      length, array.type.name);
    }
    return {};
}

}  // namespace warplens::causes
