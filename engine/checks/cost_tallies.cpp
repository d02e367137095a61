#include "engine/checks/cost_notes.h"
#include "engine/model/request_cost.h"

#include <bit>

namespace warplens {
namespace {

/// Visits the lanes of each row of threads in a warp.
template <typename Visit> void eachRow(uint32_t warp, const Dim3& block, Visit visit) {
    for (uint32_t lane = 0; lane < lanesPerWarp;) {
        const uint32_t length =
            std::min(block.x - (warp * lanesPerWarp + lane) % block.x, lanesPerWarp - lane);
        visit(static_cast<uint32_t>(((uint64_t{1} << length) - 1) << lane));
        lane += length;
    }
}

uint32_t sectorsFor(uint32_t bytes) {
    return (bytes + sectorBytes - 1) / sectorBytes;
}

/// Rows of a 2D block may lie apart, and each may straddle one sector more than it fills. Lanes
/// that a branch has masked off leave gaps that no other index would close.
bool wastesSectors(const MemoryRequest& request, uint32_t sectors, uint32_t warp,
                   const Dim3& block) {
    uint32_t needed = 0;
    uint32_t rows = 0;
    eachRow(warp, block, [&](uint32_t row) {
        if (const uint32_t lanes = request.lanes & row) {
            needed += sectorsFor((std::bit_width(lanes) - std::countr_zero(lanes)) * request.bytes);
            ++rows;
        }
    });
    return sectors > needed + rows && sectors >= 2 * needed;
}

}  // namespace

void addRequest(AccessTally& tally, WarpRequest& request, const Dim3& block) {
    AccessProfile& profile = tally.profile;
    const MemoryRequest asked{request.lanes, request.offsets, profile.bytes,
                              profile.kind == AccessKind::Read};
    const uint32_t used = usedBytes(asked);
    uint32_t least = 0;
    bool isWasteful = false;
    if (profile.space == Space::Shared) {
        const BankService service = serveFromBanks(asked);
        request.cost = service.passes;
        least = service.leastPasses;
        isWasteful = request.cost >= 2 * least;
    } else {
        request.cost = piecesTouched(asked, sectorBytes).size();
        least = sectorsFor(used);
        isWasteful =
            request.cost >= 2 * least && wastesSectors(asked, request.cost, request.warp, block);
    }
    ++profile.requests;
    profile.lanes += std::popcount(request.lanes);
    profile.cost += request.cost;
    profile.leastCost += least;
    profile.usedBytes += used;
    tally.wasteful += isWasteful ? 1 : 0;
    if (isWasteful && request.cost > tally.worst.cost) {
        tally.worst = request;
        tally.worstLeast = least;
    }
}

void Splits::add(const Split& split) {
    if (count++ == 0) {
        first = split;
    }
    lanes[0] += std::popcount(split.sides[0]);
    lanes[1] += std::popcount(split.sides[1]);
}

void BranchTally::add(const Split& split, const Dim3& block) {
    const auto [one, other] = split.sides;
    if (one == 0 || other == 0) {
        ++united[one == 0 ? 1 : 0];
        return;
    }
    all.add(split);
    const uint32_t changes = (one & other >> 1) | (other & one >> 1);
    bool alternates = false;
    eachRow(split.warp, block,
            [&](uint32_t row) { alternates |= std::popcount(changes & row & row >> 1) >= 3; });
    if (alternates) {
        scattered.add(split);
    }
    if (std::min(std::popcount(one), std::popcount(other)) >= int{lanesPerWarp / 4}) {
        even.add(split);
    }
}

}  // namespace warplens
