// Values for a kernel's scalars, and a grid that covers them. They are small enough to read, differ
// from each other, and leave the last block partly idle unless the kernel counts on whole tiles.
#pragma once

#include "engine/lone/layout.h"

namespace warplens::lone {

/// What the user or the source's own launch has settled.
struct Given {
    /// By place in Kernel::inputs.
    std::map<int, double> scalars;
    std::optional<Dim3> grid;
};

struct ScalarGuess {
    Sizes sizes;
    /// By place in Kernel::inputs, for those that were not given.
    std::map<int, std::string> reasons;
    std::string gridReason;
    /// For each scalar that was made to leave threads idle, a value that would not.
    std::map<int, int64_t> wholeValues;
    /// For each scalar that the kernel takes to be a multiple of something, that number.
    std::map<int, int64_t> multiples;
};

ScalarGuess guessScalars(const Layout& layout, const Given& given);

}  // namespace warplens::lone
