#include "engine/host/heap.h"

#include "engine/sandbox/pages.h"
#include "engine/sandbox/usage.h"

#include <bit>
#include <cstring>

namespace warplens {
namespace {

constexpr uint64_t headerBytes = 64;
/// After a block, so that a pointer to its end is still its own.
constexpr uint64_t slackBytes = 16;
constexpr uint64_t pageBytes = 4096;
/// Smaller slots keep their memory while they rest.
constexpr uint64_t largeSlot = uint64_t{256} << 10;
constexpr uint64_t restingBytes = uint64_t{8} << 20;
constexpr uint64_t leastResting = 64;

static_assert(sizeof(HeapBlock) <= headerBytes);

Heap* latestHeap = nullptr;

HeapBlock* blockOf(void* pointer) {
    return latestHeap != nullptr ? latestHeap->near(reinterpret_cast<uint64_t>(pointer)) : nullptr;
}

}  // namespace

Heap::Heap() {
    constexpr uint64_t regionBytes = uint64_t{1} << regionBits;
    const VastMemory memory = reserveMemory((regions.size() + 1) * regionBytes);
    first = (memory.start + regionBytes - 1) & -regionBytes;
    for (size_t number = 0; number < regions.size(); ++number) {
        regions[number].mappedEnd = first + (number + (memory.isMapped ? 1 : 0)) * regionBytes;
    }
    latestHeap = this;
}

Heap::~Heap() {
    latestHeap = nullptr;
}

bool Heap::Region::mapUpTo(uint64_t end) {
    if (end <= mappedEnd) {
        return true;
    }
    const uint64_t more = std::max(end - mappedEnd, largeSlot);
    const bool hasRoom = mapPages(mappedEnd, more);
    mappedEnd += hasRoom ? more : 0;
    return hasRoom;
}

HeapBlock* Heap::allocate(uint64_t bytes, uint64_t alignment, HeapBlock::Family family,
                          uint32_t site) {
    static const uint64_t most = availableMemory();
    const uint64_t offset = std::max(alignment, headerBytes);
    if (bytes > most || offset > most) {
        return nullptr;
    }
    const uint64_t slotBytes = std::max(std::bit_ceil(offset + bytes + slackBytes), smallestSlot);
    const uint64_t number = std::countr_zero(slotBytes / smallestSlot);
    if (number >= regions.size()) {
        return nullptr;
    }
    Region& region = regions[number];
    const bool isFull = region.used >> regionBits != 0;
    uint64_t slot = first + (number << regionBits) + region.used;
    if (region.resting.size() > (isFull ? 0 : std::max(restingBytes / slotBytes, leastResting))) {
        slot = region.resting.front();
        region.resting.pop_front();
        std::memset(reinterpret_cast<void*>(slot + headerBytes), 0,
                    (slotBytes < largeSlot ? slotBytes : pageBytes) - headerBytes);
    } else if (isFull || !region.mapUpTo(slot + slotBytes)) {
        return nullptr;
    } else {
        region.used += slotBytes;
    }
    expectUse(slot, bytes);
    auto* block = reinterpret_cast<HeapBlock*>(slot);
    *block = {slot + offset, bytes, bytes, 0, nullptr, site, 0, family, false};
    return block;
}

void Heap::release(HeapBlock& block, uint32_t site) {
    const auto slot = reinterpret_cast<uint64_t>(&block);
    const uint64_t number = (slot - first) >> regionBits;
    clearances.revoke();
    block.isFreed = true;
    block.freedAt = site;
    if (const uint64_t slotBytes = smallestSlot << number; slotBytes >= largeSlot) {
        discardPages(slot + pageBytes, slotBytes - pageBytes);
    }
    regions[number].resting.push_back(slot);
}

HeapBlock* Heap::resize(HeapBlock& block, uint64_t bytes, uint32_t site) {
    clearances.revoke();
    HeapBlock* moved = allocate(bytes, 0, block.family, site);
    if (moved != nullptr) {
        std::memcpy(reinterpret_cast<void*>(moved->start), reinterpret_cast<void*>(block.start),
                    std::min(bytes, block.size));
        moved->setFrom = std::min(block.setFrom, bytes);
        moved->setTo = std::min(block.setTo, bytes);
        release(block, site);
    }
    return moved;
}

}  // namespace warplens

// NOLINTBEGIN(bugprone-reserved-identifier, readability-*): these are glibc's names
extern "C" {

#if __has_feature(address_sanitizer)
// The sanitizer's allocator stands in for glibc's.
#define __libc_free __interceptor_free
#define __libc_realloc __interceptor_realloc
#endif

void __libc_free(void* pointer);
void* __libc_realloc(void* pointer, size_t bytes);

void free(void* pointer) noexcept {
    if (warplens::HeapBlock* block = warplens::blockOf(pointer); block == nullptr) {
        __libc_free(pointer);
    } else if (!block->isFreed) {
        warplens::latestHeap->release(*block, 0);
    }
}

void* realloc(void* pointer, size_t bytes) noexcept {
    warplens::HeapBlock* block = warplens::blockOf(pointer);
    if (block == nullptr) {
        return __libc_realloc(pointer, bytes);
    }
    block = warplens::latestHeap->resize(*block, bytes, 0);
    if (block == nullptr) {
        return nullptr;
    }
    block->markSet(block->start, bytes);
    return reinterpret_cast<void*>(block->start);
}
}
// NOLINTEND(bugprone-reserved-identifier, readability-*)
