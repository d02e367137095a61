#include "engine/runtime/lone_sizes.h"

#include "engine/checks/launch_limits.h"

#include <algorithm>
#include <ranges>
#include <regex>

namespace warplens {
namespace {

bool isNamedLike(const Input& input, const std::regex& pattern) {
    const Scalar scalar = input.type.fields.empty() ? Scalar::Opaque : input.type.fields[0].scalar;
    return !input.isPointer && scalar >= Scalar::I16 && scalar <= Scalar::U64 &&
           std::regex_match(input.name.substr(input.name.rfind('.') + 1), pattern);
}

}  // namespace

bool isLength(const Input& input) {
    static const std::regex pattern("n|num.*|n_?el.*|.*(size|len|length|count|elements|total)",
                                    std::regex::icase);
    static const std::regex otherThings(".*(bin|mask|filter|kernel|tile|block|iter|step|row|col).*",
                                        std::regex::icase);
    return isNamedLike(input, pattern) && !isNamedLike(input, otherThings);
}

bool isCount(const Input& input) {
    static const std::regex pattern(
        "[mkwh]|n[xyz]|dim.?|ld[abc]|.*(width|height|depth|rows|cols|columns|bins)",
        std::regex::icase);
    return isLength(input) || isNamedLike(input, pattern);
}

Dim3 defaultBlock(const Kernel& kernel, const Program& program) {
    // A shared array usually has an element for each thread, and perhaps a halo or padding.
    std::optional<Dim3> smallest;
    for (const uint32_t index : kernel.sharedArrays) {
        const std::vector<uint64_t>& extents = program.sharedArrays[index].extents;
        if (extents.size() != kernel.dimensions) {
            continue;
        }
        std::array<uint32_t, 3> sides{1, 1, 1};
        std::ranges::transform(std::views::reverse(extents), sides.begin(), [](uint64_t extent) {
            return static_cast<uint32_t>(
                std::bit_floor(std::min<uint64_t>(extent, limits::threadsPerBlock)));
        });
        const Dim3 block{sides[0], sides[1], sides[2]};
        if (block.count() > 1 && block.count() <= limits::threadsPerBlock &&
            (!smallest || block.count() < smallest->count())) {
            smallest = block;
        }
    }
    constexpr std::array<Dim3, 3> readable{{{8, 1, 1}, {4, 4, 1}, {2, 2, 2}}};
    return smallest.value_or(readable.at(kernel.dimensions - 1));
}

uint64_t defaultCount(const Kernel& kernel, Dim3 block) {
    // Kernels that work in tiles often rely on whole ones.
    if (!kernel.sharedArrays.empty() || kernel.dynamicShared) {
        return uint64_t{2} * block.x;
    }
    return (kernel.dimensions == 1 ? 2 * block.x : block.x) + (block.x + 1) / 2;
}

uint64_t chooseLength(const Use& use, std::span<const uint64_t> counts, const Shape& shape) {
    if (counts.empty()) {
        return use.extent != 0 ? use.extent : std::min<uint64_t>(shape.threads(), 1 << 20);
    }
    const bool isPlanar = shape.block.dimensions() > 1 || shape.grid.dimensions() > 1;
    const bool isSummary = use.extent == 1 || (use.extent == shape.grid.count() && !use.read);
    if (isSummary && !use.isPerThread && use.extent < counts[0]) {
        return use.extent;
    }
    // A length that the counts spell exactly wins; else the one that was most likely overrun.
    uint64_t overrun = 0;
    uint64_t least = UINT64_MAX;
    for (const uint64_t a : counts) {
        for (const uint64_t b : counts) {
            for (const uint64_t c : counts) {
                if (use.extent == a || use.extent == a * b || use.extent == a * b * c) {
                    return use.extent;
                }
            }
            if ((a != b || counts.size() == 1 || std::ranges::count(counts, a) > 1)) {
                overrun = a * b <= use.extent ? std::max(overrun, a * b) : overrun;
                least = std::min(least, a * b);
            }
        }
    }
    if (isPlanar && least != UINT64_MAX) {
        return overrun != 0 ? overrun : least;
    }
    return counts[0];
}

}  // namespace warplens
