#include "engine/model/regions.h"

#include <algorithm>
#include <bit>
#include <cmath>

namespace warplens {

uint64_t squareRowLength(uint64_t length) {
    constexpr uint64_t shortest = 16;
    const auto side = static_cast<uint64_t>(std::ceil(std::sqrt(length)));
    return std::clamp<uint64_t>(length, 1, std::max(shortest, std::bit_ceil(side)));
}

ArrayRegion thinned(ArrayRegion region, uint64_t most) {
    const double area = static_cast<double>(region.rows) * static_cast<double>(region.columns);
    auto step =
        std::max<uint64_t>({1, static_cast<uint64_t>(std::sqrt(area / static_cast<double>(most))),
                            std::max(region.rows, region.columns) / most});
    while (divideUp(region.rows, step) * divideUp(region.columns, step) > most) {
        ++step;
    }
    region.rows = divideUp(region.rows, step);
    region.columns = divideUp(region.columns, step);
    region.step = step;
    return region;
}

std::optional<size_t> placeInPatch(const Patch& patch, int64_t index) {
    size_t place = 0;
    if (const ArrayRegion* region = patch.region.get()) {
        if (index < 0 || region->rowLength == 0 || region->step == 0 || region->group == 0) {
            return std::nullopt;
        }
        const auto at = static_cast<uint64_t>(index);
        // Before the region's start these wrap around, and so lie far past its end.
        const uint64_t row = at / region->rowLength - region->top;
        const uint64_t column = at % region->rowLength / region->group - region->left;
        if (row % region->step != 0 || column % region->step != 0 ||
            row / region->step >= region->rows || column / region->step >= region->columns) {
            return std::nullopt;
        }
        place = (row / region->step * region->columns + column / region->step) * region->group +
                at % region->rowLength % region->group;
    } else {
        const auto found = std::ranges::lower_bound(patch.indices, index);
        if (found == patch.indices.end() || *found != index) {
            return std::nullopt;
        }
        place = found - patch.indices.begin();
    }
    return place < patch.marks.size() ? std::optional(place) : std::nullopt;
}

}  // namespace warplens
