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

uint32_t leastSectors(const MemoryRequest& request) {
    return (usedBytes(request) + sectorBytes - 1) / sectorBytes;
}

/// Rows of a 2D block may lie apart, and each may straddle one sector more than it fills.
bool wastesSectors(MemoryRequest request, uint32_t sectors, uint32_t warp, const Dim3& block) {
    const uint32_t lanes = request.lanes;
    uint32_t needed = 0;
    uint32_t rows = 0;
    eachRow(warp, block, [&](uint32_t row) {
        request.lanes = lanes & row;
        needed += leastSectors(request);
        rows += request.lanes != 0 ? 1 : 0;
    });
    return sectors > needed + rows && sectors >= 2 * needed;
}

}  // namespace

void addRequest(AccessTally& tally, WarpRequest& request, const Dim3& block) {
    AccessProfile& profile = tally.profile;
    const MemoryRequest asked{request.lanes, request.offsets, profile.bytes,
                              profile.kind == AccessKind::Read};
    uint32_t least = 0;
    bool isWasteful = false;
    if (profile.space == Space::Shared) {
        const BankService service = serveFromBanks(asked);
        request.cost = service.passes;
        least = service.leastPasses;
        isWasteful = request.cost >= 2 * least;
    } else {
        request.cost = piecesTouched(asked, sectorBytes).size();
        least = leastSectors(asked);
        isWasteful =
            request.cost >= 2 * least && wastesSectors(asked, request.cost, request.warp, block);
    }
    ++profile.requests;
    profile.lanes += std::popcount(request.lanes);
    profile.cost += request.cost;
    profile.leastCost += least;
    profile.usedBytes += usedBytes(asked);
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
