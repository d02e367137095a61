// Runs a lone kernel again with other guesses, unseen, to learn which findings come of the first.
#pragma once

#include "engine/lone/setup.h"

namespace warplens::lone {

/// Each is empty where it was not tried.
struct SecondGuesses {
    /// With Setup::wholeValues, which leave no threads to spare.
    std::optional<TrialRun> wholeBlocks;
    /// With a grid of one block.
    std::optional<TrialRun> oneBlock;
};

/// After the launch that had `findings`; tries only what could explain one of them. `written` and
/// `reference` may be null.
SecondGuesses guessAgain(const Bench& bench, const Kernel& kernel, const WrittenLaunch* written,
                         const Kernel* reference, const Setup& setup,
                         std::span<const Finding> findings);

}  // namespace warplens::lone
