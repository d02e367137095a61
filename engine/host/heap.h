// The program's heap. A block lies in a slot whose size its address tells, so the block that any
// pointer belongs to is found by arithmetic. Freed slots rest before they are used again.
#pragma once

#include "engine/host/clearance.h"

#include <array>
#include <cstdint>
#include <deque>

namespace warplens {

struct Allocation;

/// It stands at the start of its slot.
struct HeapBlock {
    /// What it has to be freed with.
    enum class Family : uint8_t { None, Malloc, New, NewArray, Cuda };

    uint64_t start;
    uint64_t size;
    /// Offsets outside this range have never been stored to.
    uint64_t setFrom;
    uint64_t setTo;
    /// Where kernels can reach it too.
    Allocation* allocation;
    /// Sites.
    uint32_t madeAt;
    uint32_t freedAt;
    Family family;
    bool isFreed;

    [[nodiscard]] bool holds(uint64_t address, uint64_t bytes) const {
        return address - start <= size && bytes <= size - (address - start);
    }

    void markSet(uint64_t address, uint64_t bytes) {
        setFrom = std::min(setFrom, address - start);
        setTo = std::max(setTo, address - start + bytes);
    }
};

/// Libraries free what the program allocated, so the process's own `free` and `realloc` know the
/// heap that was made last.
class Heap {
public:
    Heap();
    Heap(const Heap&) = delete;
    Heap& operator=(const Heap&) = delete;
    ~Heap();

    /// Zeroed; null where there is no room.
    HeapBlock* allocate(uint64_t bytes, uint64_t alignment, HeapBlock::Family family,
                        uint32_t site);
    void release(HeapBlock& block, uint32_t site);
    /// Null, with the block as it was, where there is no room.
    HeapBlock* resize(HeapBlock& block, uint64_t bytes, uint32_t site);

    /// The block, freed or not, that `address` is in or next to.
    [[nodiscard]] HeapBlock* near(uint64_t address) const {
        const uint64_t region = (address - first) >> regionBits;
        if (region >= regions.size() || address >= regions[region].mappedEnd) {
            return nullptr;
        }
        auto* block = reinterpret_cast<HeapBlock*>(address & -(smallestSlot << region));
        return block->family == HeapBlock::Family::None ? nullptr : block;
    }

    /// Whether any block can ever lie in this range.
    [[nodiscard]] bool overlaps(uint64_t start, uint64_t end) const {
        return end > first && start < first + (uint64_t{regions.size()} << regionBits);
    }

    Clearances clearances;

private:
    static constexpr uint64_t smallestSlot = 128;
    static constexpr int regionBits = 38;

    struct Region {
        uint64_t used = 0;
        uint64_t mappedEnd = 0;
        std::deque<uint64_t> resting;

        /// False where there is no room.
        bool mapUpTo(uint64_t end);
    };

    uint64_t first;
    std::array<Region, 29> regions;
};

}  // namespace warplens
