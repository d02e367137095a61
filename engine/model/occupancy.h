// How many blocks fit on one multiprocessor of the simulated GPU, which has an A100's.
#pragma once

#include "engine/model/coordinates.h"

#include <algorithm>

namespace warplens {

namespace limits {
inline constexpr uint32_t warpsPerMultiprocessor = 64;
inline constexpr uint32_t blocksPerMultiprocessor = 32;
inline constexpr uint32_t registersPerMultiprocessor = 64 << 10;
inline constexpr uint64_t sharedBytesPerMultiprocessor = 164 << 10;
/// What the driver keeps of each block's shared memory.
inline constexpr uint64_t reservedSharedBytes = 1 << 10;
}  // namespace limits

/// The most blocks that each resource has room for.
struct Occupancy {
    /// With this many, registers never run out first.
    static constexpr uint32_t fewRegisters = 32;

    Occupancy(uint64_t threads, uint64_t sharedBytes, uint32_t registers = fewRegisters)
        : warpsPerBlock(unitsFor(std::max<uint64_t>(threads, 1), lanesPerWarp)),
          byWarps(limits::warpsPerMultiprocessor / warpsPerBlock),
          // Shared memory is given out by 128 bytes. Registers are by 8 for each lane, from the
          // quarter of them that a warp's scheduler has.
          byShared(limits::sharedBytesPerMultiprocessor / 128 /
                   unitsFor(sharedBytes + limits::reservedSharedBytes, 128)),
          byRegisters(limits::registersPerMultiprocessor / 4 / (8 * lanesPerWarp) /
                      unitsFor(registers, 8) * 4 / warpsPerBlock) {}

    [[nodiscard]] uint64_t blocks() const {
        return std::min<uint64_t>(
            {limits::blocksPerMultiprocessor, byWarps, byShared, byRegisters});
    }
    [[nodiscard]] uint64_t warps() const { return blocks() * warpsPerBlock; }

    uint64_t warpsPerBlock;
    uint64_t byWarps;
    uint64_t byShared;
    uint64_t byRegisters;

private:
    static uint64_t unitsFor(uint64_t amount, uint64_t unit) { return (amount + unit - 1) / unit; }
};

}  // namespace warplens
