#include "engine/sandbox/pages.h"

#include <cstdlib>
#include <new>
#include <sys/mman.h>
#include <utility>

namespace warplens {
namespace {

constexpr size_t hugePage = size_t{2} << 20;
/// From here on, asking for all pages at once is quicker than faulting them in.
constexpr size_t worthMapping = size_t{256} << 10;
/// A virtual machine can take milliseconds over one huge page, so small arrays do without.
constexpr size_t worthHugePages = size_t{16} << 20;
constexpr size_t alignment = 256;

void* tryToMap(uint64_t start, size_t bytes, int protection, int flags) {
    return mmap(reinterpret_cast<void*>(start), bytes, protection,
                MAP_PRIVATE | MAP_ANONYMOUS | flags, -1, 0);
}

/// Linux maps from the top of the address space, or from a third of the way up. A process that is
/// denied terabytes never fills enough to come down to here.
uint64_t setAside(size_t bytes) {
    static uint64_t next = uint64_t{16} << 40;
    return std::exchange(next, next + bytes);
}

void* map(size_t bytes, int protection, int flags = MAP_NORESERVE) {
    void* start = tryToMap(0, bytes, protection, flags);
    if (start == MAP_FAILED) {
        throw std::bad_alloc();
    }
    return start;
}

uint8_t* alignUp(void* start, size_t to) {
    return static_cast<uint8_t*>(start) + (-reinterpret_cast<uintptr_t>(start) & (to - 1));
}

}  // namespace

void PageRelease::operator()(uint8_t* /*bytes*/) const {
    if (mapped != 0) {
        munmap(start, mapped);
    } else {
        std::free(start);
    }
}

Pages zeroedPages(size_t bytes, Touching touching) {
    if (bytes < worthMapping) {
        void* start = std::calloc(bytes + alignment, 1);
        if (start == nullptr) {
            throw std::bad_alloc();
        }
        return {alignUp(start, alignment), {0, start}};
    }
    if (bytes < worthHugePages || touching == Touching::Sparse) {
        void* start = map(bytes, PROT_READ | PROT_WRITE,
                          touching == Touching::Dense ? MAP_POPULATE : MAP_NORESERVE);
        return {static_cast<uint8_t*>(start), {bytes, start}};
    }
    const size_t mapped = bytes + 2 * hugePage;
    void* start = map(mapped, PROT_READ | PROT_WRITE);
    madvise(start, mapped, MADV_HUGEPAGE);
    return {alignUp(start, hugePage), {mapped, start}};
}

uint64_t reserveAddresses(size_t bytes) {
    return reinterpret_cast<uint64_t>(map(bytes, PROT_NONE));
}

uint64_t reserveVastRange(size_t bytes) {
    const void* start = tryToMap(0, bytes, PROT_NONE, MAP_NORESERVE);
    return start != MAP_FAILED ? reinterpret_cast<uint64_t>(start) : setAside(bytes);
}

VastMemory reserveMemory(size_t bytes) {
    const void* start = tryToMap(0, bytes, PROT_READ | PROT_WRITE, MAP_NORESERVE);
    return {start != MAP_FAILED ? reinterpret_cast<uint64_t>(start) : setAside(bytes),
            start != MAP_FAILED};
}

bool mapPages(uint64_t start, size_t bytes) {
    return tryToMap(start, bytes, PROT_READ | PROT_WRITE, MAP_NORESERVE | MAP_FIXED_NOREPLACE) !=
           MAP_FAILED;
}

void expectUse(uint64_t start, size_t bytes) {
    if (bytes >= worthHugePages) {
        madvise(reinterpret_cast<void*>(start), bytes, MADV_HUGEPAGE);
    }
}

void discardPages(uint64_t start, size_t bytes) {
    madvise(reinterpret_cast<void*>(start), bytes, MADV_DONTNEED);
}

}  // namespace warplens
