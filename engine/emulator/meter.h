// Counts what a launch would cost a GPU, as its warps run: sectors, passes through banks, idle
// lanes. Every launch gives a sample, which is enough for notes; a profile counts all that it can.
#pragma once

#include "engine/checks/cost_notes.h"
#include "engine/emulator/warp.h"

#include <unordered_map>

namespace llvm {
class BasicBlock;
class BranchInst;
}  // namespace llvm

namespace warplens {

class Program;

class Meter {
public:
    enum class Extent : uint8_t { Sample, Whole };

    explicit Meter(Extent wanted) : extent(wanted) {}

    /// Whether the calls below are to be made for the block that starts now.
    bool startBlock();
    /// A load, a store or an atomic, before it happens.
    void access(Warp& warp, const Op& op, uint32_t bytes);
    /// One end of a copy or a fill; `address` is the place in `op.in` of its address, before its
    /// root.
    void bulkAccess(Warp& warp, const Op& op, uint32_t site, size_t address);
    void branch(Warp& warp, const Op& op, LaneMask taken);
    /// Stands first in each basic block, its immediate, of a program that counts lines.
    static const Op* visit(Warp& warp, const Op* op);

    void note(Findings& findings, const LaunchContext& launch, const Program& program) const;
    [[nodiscard]] Profile profile(const LaunchContext& launch, const Program& program) const;

private:
    /// Where each lane's access goes.
    struct Target {
        uint32_t site;
        const uint64_t* addresses;
        const uint64_t* roots;
        uint64_t offset;
        uint32_t bytes;
    };
    struct Visits {
        uint64_t count = 0;
        uint64_t lanes = 0;
    };

    void count(Warp& warp, LaneMask lanes, const Target& target);
    /// Ends a sample, or throws Incomplete for a profile, once enough has been seen.
    void spend(Warp& warp);

    Extent extent;
    uint64_t blocks = 0;
    uint64_t events = 0;
    WarpRequest request;
    /// By site, offset within a lane's bytes, and array.
    std::map<std::tuple<uint32_t, uint64_t, uint32_t>, AccessTally> accesses;
    std::vector<uint32_t> requestsBySite;
    /// In the order of the code.
    std::map<const Op*, BranchTally> branches;
    std::unordered_map<const llvm::BasicBlock*, Visits> visits;
};

}  // namespace warplens
