// Keeps a label beside every register of one block, so that a stored value can be traced to the
// loads that it was made from. Addresses pass nothing on, and conditions only to a value that
// has no label of its own.
#pragma once

#include "engine/checks/step_clock.h"
#include "engine/emulator/warp.h"

#include <unordered_map>

namespace warplens {

class ValueFlow {
public:
    explicit ValueFlow(Labels& keeper) : labels(keeper) {}

    [[nodiscard]] bool follows(uint64_t block) const { return block == labels.block; }
    /// Runs the operation too.
    const Op* run(Warp& warp, const Op* op, bool accesses);
    /// For a call's arguments and results.
    void move(const uint8_t* from, const uint8_t* to, LaneMask lanes);
    /// A lane's register gets what the lanes of `sources` brought to a shuffle or a vote.
    void deliver(const Warp& warp, const uint8_t* to, uint32_t lane, LaneMask sources);

private:
    Labels& labels;
    /// By the register's address.
    std::unordered_map<const uint8_t*, Labels::Row> rows;
    /// By warp.
    std::unordered_map<uint32_t, Labels::Row> offered;
    /// What each lane has branched on since its last store.
    std::unordered_map<uint32_t, Labels::Row> decided;
};

}  // namespace warplens
