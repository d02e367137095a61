// What it costs a GPU's memory to serve one access of one warp.
#pragma once

#include "engine/model/coordinates.h"

#include <span>
#include <vector>

namespace warplens {

/// Global memory moves whole sectors, and arrays begin at one.
inline constexpr uint32_t sectorBytes = 32;
inline constexpr uint32_t bankCount = 32;
inline constexpr uint32_t bankBytes = 4;

struct MemoryRequest {
    uint32_t lanes = 0;
    /// For each of the 32 lanes, from the array's start.
    std::span<const uint32_t> offsets;
    /// What one lane moves.
    uint32_t bytes = 0;
    bool reads = true;
};

/// The numbers of the aligned pieces of this size that it touches, rising.
std::vector<uint32_t> piecesTouched(const MemoryRequest& request, uint32_t pieceBytes);

/// Bytes that several lanes share count once.
uint32_t usedBytes(const MemoryRequest& request);

/// One 4-byte word of shared memory, and when it is served.
struct BankVisit {
    uint32_t word = 0;
    uint32_t pass = 0;
    uint32_t lanes = 0;
};

struct BankService {
    std::vector<BankVisit> visits;
    uint32_t passes = 0;
    /// With no conflict. Wide elements are served half or a quarter of a warp at a time.
    uint32_t leastPasses = 0;
};

BankService serveFromBanks(const MemoryRequest& request);

}  // namespace warplens
