// Zeroed memory, straight from the system.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>

namespace warplens {

struct PageRelease {
    /// 0 for heap memory.
    size_t mapped;
    void* start;
    void operator()(uint8_t* bytes) const;
};

/// Aligned to 256 bytes, as CUDA's allocations are.
using Pages = std::unique_ptr<uint8_t, PageRelease>;

/// Whether most of some memory will be used.
enum class Touching : uint8_t { Dense, Sparse };

/// Throws std::bad_alloc.
Pages zeroedPages(size_t bytes, Touching touching = Touching::Dense);

/// Addresses that belong to nothing else and fault when touched, for the process's life.
uint64_t reserveAddresses(size_t bytes);

/// The same for terabytes, which a limit on the address space (ulimit -v) refuses. They are then
/// only set aside, where nothing else is ever put.
uint64_t reserveVastRange(size_t bytes);

struct VastMemory {
    uint64_t start;
    /// Otherwise it is only set aside, and each part needs mapPages.
    bool isMapped;
};

/// Zeroed memory for the process's life, which may be far more than the machine has.
VastMemory reserveMemory(size_t bytes);

/// False where there is no room.
bool mapPages(uint64_t start, size_t bytes);

/// Says of a part of reserved memory that all of it will be touched.
void expectUse(uint64_t start, size_t bytes);

/// Zeroes whole pages of reserved memory, and gives them back to the system.
void discardPages(uint64_t start, size_t bytes);

}  // namespace warplens
