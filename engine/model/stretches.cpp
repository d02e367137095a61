#include "engine/model/stretches.h"

#include <algorithm>

namespace warplens {
namespace {

constexpr size_t mostBounds = size_t{2} * 8192;

}  // namespace

void StretchBuilder::open(int64_t index) {
    std::vector<int64_t>& bounds = built.bounds;
    bounds.push_back(index);
    bounds.push_back(index + 1);
    while (bounds.size() > mostBounds) {
        built.grain *= 2;
        size_t kept = 2;
        for (size_t at = 2; at < bounds.size(); at += 2) {
            if (!isNear(bounds[kept - 1], bounds[at])) {
                bounds[kept] = bounds[at];
                kept += 2;
            }
            bounds[kept - 1] = bounds[at + 1];
        }
        bounds.resize(kept);
    }
}

bool spans(const Stretches& stretches, int64_t index) {
    return (std::ranges::upper_bound(stretches.bounds, index) - stretches.bounds.begin()) % 2 == 1;
}

}  // namespace warplens
