// How long an array is meant to be. The answer comes from the bounds of the index's variables,
// never from how far the index goes, so that an overrun stays one.
#pragma once

#include "engine/lone/layout.h"

namespace warplens::lone {

struct LengthGuess {
    /// Empty where no scalar and no named constant tells.
    std::string formula;
    double value = 0;
    /// What its constant indices take.
    double leastLength = 0;
    std::string rowLength;
    /// In place of `formula`: what the launch's own sizes come to.
    std::string byLaunch;
    /// The scalars in `formula`, and in `rowLength`.
    std::set<int> scalars;
    std::set<int> rowScalars;
    /// An index varies in a way that cannot be read.
    bool isIrregular = false;
    /// The bounds may say too little: the array has a margin of its own, or an unreadable index.
    bool mayBeLonger = false;
};

/// `array` is as in Use::array. It adds symbols to the layout's reading.
LengthGuess guessLength(Layout& layout, const Sizes& sizes, int array);

/// Whether the array holds where each row of another starts, and is read at both ends of a row.
bool holdsOffsets(const Layout& layout, int array);

}  // namespace warplens::lone
