// Notes on code that is right but slow: scattered accesses, bank conflicts and divided warps.
#pragma once

#include "engine/checks/findings.h"
#include "engine/checks/observer.h"

namespace warplens {

/// All requests of one access to one array.
struct AccessTally {
    Place place;
    Array array;
    AccessProfile profile;
    /// The requests that cost far more than their lanes' bytes need, and the worst of them.
    uint64_t wasteful = 0;
    WarpRequest worst;
    uint32_t worstLeast = 0;
};

/// What a branch does in the code around it.
struct BranchShape {
    Place place;
    bool leavesLoop = false;
    /// The condition follows from what was loaded, so that no other index would change it.
    bool dependsOnData = false;
    /// Roughly, the instructions of each side before the two meet.
    std::array<uint32_t, 2> weights{};
};

/// One warp at one branch.
struct Split {
    uint64_t block = 0;
    uint32_t warp = 0;
    std::array<uint32_t, 2> sides{};
};

/// Some of the times that a branch divided a warp.
struct Splits {
    uint64_t count = 0;
    /// The lanes that took each side, in all.
    std::array<uint64_t, 2> lanes{};
    Split first;

    void add(const Split& split);
};

struct BranchTally {
    /// How often a whole warp took each side.
    std::array<uint64_t, 2> united{};
    Splits all;
    /// The sides alternate within a row of threads.
    Splits scattered;
    /// Each side has a quarter of a warp or more.
    Splits even;

    void add(const Split& split, const Dim3& block);
};

/// Counts one request. `request.cost` is filled in.
void addRequest(AccessTally& tally, WarpRequest& request, const Dim3& block);

/// `bytesOfAllAccesses` is what a lane moves at all sites of this kind to this array.
void noteAccess(Findings& findings, const LaunchContext& launch, const AccessTally& tally,
                uint32_t bytesOfAllAccesses);
void noteBranch(Findings& findings, const LaunchContext& launch, const BranchTally& tally,
                const BranchShape& shape);

}  // namespace warplens
