// Runs a lone kernel where nobody sees it: no findings, no output, and no launch in the report.
#pragma once

#include "engine/lone/inputs.h"

namespace warplens::lone {

struct Reach {
    /// One more than the highest index.
    uint64_t extent = 0;
    /// How many elements before the start are reached.
    uint64_t before = 0;
    uint64_t writes = 0;
    bool isRead = false;
};

struct TrialRun {
    /// By place in Kernel::inputs.
    std::map<size_t, Reach> arrays;
    uint64_t dynamicSharedBytes = 0;
    /// Its errors and warnings.
    std::vector<Finding> mistakes;
    bool cameToEnd = false;
};

/// Starts with the last block, which reaches farthest, and gives up on a long launch.
TrialRun tryBriefly(const Bench& bench, const Kernel& kernel, Inputs& inputs);

/// Runs it all, for the results; `arrays` stays empty.
TrialRun runUnseen(const Bench& bench, const Kernel& kernel, Inputs& inputs);

}  // namespace warplens::lone
