// The block sizes that a kernel's code speaks for. A trial run decides among them; a size for which
// there is no evidence is never tried, since a small enough block hides most mistakes.
#pragma once

#include "engine/lone/reading.h"

#include <span>

namespace warplens::lone {

struct BlockGuess {
    Dim3 block;
    std::string reason;
    /// As in Setup.
    std::string smallerFails;
};

struct BlockGuesses {
    /// The likeliest first; never empty.
    std::vector<BlockGuess> blocks;
    /// Threads find their places by division, so that too small a block only leaves gaps.
    bool mayLeaveGaps = false;
    /// Nothing in the code depends on a certain size.
    bool isFree = true;
};

BlockGuesses guessBlocks(const Reading& reading, std::span<const NamedConstant> constants);

}  // namespace warplens::lone
