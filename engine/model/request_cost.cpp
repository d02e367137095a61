#include "engine/model/request_cost.h"

#include <algorithm>
#include <array>

namespace warplens {
namespace {

bool takesPart(const MemoryRequest& request, uint32_t lane) {
    return (request.lanes >> lane & 1) != 0;
}

/// Whether each lane wants what the lane `distance` from it wants.
bool pairsUp(const MemoryRequest& request, uint32_t distance) {
    for (uint32_t lane = 0; lane < lanesPerWarp; ++lane) {
        if (takesPart(request, lane) && takesPart(request, lane ^ distance) &&
            request.offsets[lane] != request.offsets[lane ^ distance]) {
            return false;
        }
    }
    return true;
}

uint32_t lanesServedTogether(const MemoryRequest& request) {
    const uint32_t lanes = bankCount * bankBytes / std::max(request.bytes, bankBytes);
    const bool merges = request.reads && (pairsUp(request, 1) || pairsUp(request, 2));
    return std::min(merges ? 2 * lanes : lanes, lanesPerWarp);
}

}  // namespace

std::vector<uint32_t> piecesTouched(const MemoryRequest& request, uint32_t pieceBytes) {
    std::vector<uint32_t> pieces;
    pieces.reserve(lanesPerWarp);
    for (uint32_t lane = 0; lane < lanesPerWarp; ++lane) {
        const uint32_t offset = request.offsets[lane];
        for (uint32_t piece = offset / pieceBytes;
             takesPart(request, lane) && piece <= (offset + request.bytes - 1) / pieceBytes;
             ++piece) {
            if (pieces.empty() || pieces.back() != piece) {
                pieces.push_back(piece);
            }
        }
    }
    std::ranges::sort(pieces);
    pieces.erase(std::ranges::unique(pieces).begin(), pieces.end());
    return pieces;
}

uint32_t usedBytes(const MemoryRequest& request) {
    return piecesTouched(request, request.bytes).size() * request.bytes;
}

BankService serveFromBanks(const MemoryRequest& request) {
    BankService service;
    service.visits.reserve(lanesPerWarp);
    const uint32_t together = lanesServedTogether(request);
    for (uint32_t first = 0; first < lanesPerWarp; first += together) {
        const ptrdiff_t earlier = std::ssize(service.visits);
        std::array<uint32_t, bankCount> queues{};
        for (uint32_t lane = first; lane < first + together; ++lane) {
            const uint32_t offset = request.offsets[lane];
            for (uint32_t word = offset / bankBytes;
                 takesPart(request, lane) && word <= (offset + request.bytes - 1) / bankBytes;
                 ++word) {
                uint32_t& queue = queues[word % bankCount];
                const auto end = service.visits.end();
                const auto same = queue == 0 ? end
                                             : std::ranges::find(service.visits.begin() + earlier,
                                                                 end, word, &BankVisit::word);
                if (same != end) {
                    same->lanes |= 1U << lane;
                } else {
                    service.visits.push_back({word, service.passes + queue++, 1U << lane});
                }
            }
        }
        const uint32_t longest = std::ranges::max(queues);
        service.passes += longest;
        service.leastPasses += std::min(longest, 1U);
    }
    return service;
}

}  // namespace warplens
