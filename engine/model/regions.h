// The arithmetic of an ArrayRegion, which the engine cuts out of an array and the window draws.
#pragma once

#include "engine/model/model.h"

namespace warplens {

/// A picture holds this many elements of an array, and as many in a longer one's sample.
inline constexpr uint64_t coveredElements = 65'536;
/// A patch holds no more.
inline constexpr uint64_t mostPatchElements = uint64_t{1} << 24;

inline uint64_t divideUp(uint64_t count, uint64_t each) {
    return count / each + (count % each != 0 ? 1 : 0);
}

/// A power of two that folds an array without rows into about a square.
uint64_t squareRowLength(uint64_t length);

/// Raises the step of a region whose step is 1, until it takes no more than `most` columns in all.
ArrayRegion thinned(ArrayRegion region, uint64_t most);

/// Where the element is in a patch's marks; nothing where the patch lacks it.
std::optional<size_t> placeInPatch(const Patch& patch, int64_t index);

}  // namespace warplens
