// One lane's access with every check spelt out: the way for all that is not plainly in order.
#pragma once

#include "engine/emulator/launch_memory.h"

namespace warplens {

/// The accesses of one site to one array.
struct LaneAccess {
    Warp& warp;
    const Reach& reach;
    uint32_t site;
    uint32_t bytes;

    /// For an array reached only through memory, the first access tells what it holds.
    void learnType() const;
    /// False, with a finding, where the access is outside the array. Throws Fault.
    [[nodiscard]] bool admits(uint32_t lane, uint64_t address, uint64_t root) const;
    /// Judges an admitted access, and records it for later ones. `stored` is what a store brings.
    void check(uint32_t lane, uint32_t offset, const void* stored) const;
    /// Records it unjudged.
    void remember(uint32_t lane, uint32_t offset) const;
    /// An atomic whose result is used has seen the earlier ones, so what follows it follows them.
    void supersedeUpdates(uint32_t offset) const;
    /// For a read in a watched block.
    [[nodiscard]] bool isObserved(LaneMask lanes) const;
    /// After the bytes have moved.
    void observe(uint32_t lane, uint32_t offset) const;

    [[nodiscard]] uint64_t slot(uint32_t lane, uint32_t offset) const {
        return offset + uint64_t{lane} * reach.laneStride;
    }
    [[nodiscard]] Moment moment() const {
        Moment now = warp.moment;
        now.floor = reach.floor;
        return now;
    }

private:
    [[nodiscard]] Touch touch(uint32_t lane, int64_t offset) const {
        return {warp.thread(lane), site, reach.array, offset, bytes};
    }
    /// Whether the recorded access and this lane's race, if their bytes overlap.
    [[nodiscard]] bool racesWith(const Record<int32_t>& record, uint32_t lane) const;
    [[nodiscard]] std::optional<Record<int32_t>> findRival(uint32_t lane, uint64_t cell) const;
    void enter(uint32_t lane, uint64_t cell) const;
    /// Drops all but the latest access of this kind.
    void dropEarlier(AccessKind kind, uint64_t cell) const;
};

}  // namespace warplens
