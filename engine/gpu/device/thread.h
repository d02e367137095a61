// A checked thread's own state, and its ways of telling the host.
#pragma once

#include "engine/gpu/device/keys.h"

#define GLOBAL __attribute__((address_space(1)))
#define SHARED __attribute__((address_space(3)))
#define CONSTANT __attribute__((address_space(4)))
#define HOT [[gnu::always_inline]] inline
#define COLD [[gnu::noinline, gnu::cold]] inline

// NOLINTBEGIN(bugprone-dynamic-static-initializers)
namespace warplens::gpu {

// The instrumenter defines these for each kernel.
extern "C" const Config config;
extern "C" const Extent sharedExtents[];
extern "C" const Extent localExtents[];
extern "C" const CONSTANT LaunchState launchState;
extern "C" alignas(16) SHARED uint8_t sharedMemory[];

/// It lives in registers, as long as no cold function is given its address.
struct Thread {
    uint32_t who;
    /// Both count from 1. The second starts again when narrow keys run out.
    uint32_t barriers;
    uint32_t sharedBarriers;
    uint32_t warpSyncs;
    uint32_t rounds;
    bool isWatched;
    /// Which shared bytes are set, and then the planes.
    uint8_t* sharedState;
    /// The local arrays, and then which of their bytes are set.
    uint8_t* stack;
    uint32_t stackTop;
    uint32_t depth;
    /// The latest atomic or volatile access whose result is used. A spinning thread makes it again
    /// and again, so it is logged once before, and once when something else follows.
    uint64_t observedAddress;
    uint64_t observedRoot;
    uint32_t observedSite;
    uint32_t observedBytes;
};

HOT const LaunchState& launch() {
    return *(const LaunchState*)&launchState;
}

template <typename T> HOT T* inGlobal(uint64_t address) {
    return (T*)(GLOBAL T*)address;
}

HOT Tally& tally() {
    return *inGlobal<Tally>(launch().tally);
}

template <typename T> HOT T latest(const T& place) {
    return *(const volatile T*)&place;
}

template <typename T> HOT T fetchAdd(T& place, T amount) {
    return __scoped_atomic_fetch_add(&place, amount, __ATOMIC_RELAXED, __MEMORY_SCOPE_DEVICE);
}

HOT uint32_t threadInBlock() {
    return (__nvvm_read_ptx_sreg_tid_z() * __nvvm_read_ptx_sreg_ntid_y() +
            __nvvm_read_ptx_sreg_tid_y()) *
               __nvvm_read_ptx_sreg_ntid_x() +
           __nvvm_read_ptx_sreg_tid_x();
}

HOT uint32_t threadsPerBlock() {
    return __nvvm_read_ptx_sreg_ntid_x() * __nvvm_read_ptx_sreg_ntid_y() *
           __nvvm_read_ptx_sreg_ntid_z();
}

HOT uint64_t blockInGrid() {
    return (uint64_t{1} * __nvvm_read_ptx_sreg_ctaid_z() * __nvvm_read_ptx_sreg_nctaid_y() +
            __nvvm_read_ptx_sreg_ctaid_y()) *
               __nvvm_read_ptx_sreg_nctaid_x() +
           __nvvm_read_ptx_sreg_ctaid_x();
}

HOT uint32_t ownLaneBit() {
    return __nvvm_read_ptx_sreg_lanemask_eq();
}

HOT void pause() {
    asm volatile("nanosleep.u32 200;");
}

[[noreturn]] HOT void endThread() {
    asm volatile("exit;");
    __builtin_unreachable();
}

HOT Event eventOf(What what, uint32_t site, uint64_t address, uint64_t root, uint64_t low,
                  uint64_t high, uint32_t barriers, uint32_t bytes) {
    return {address,
            root,
            {low, high},
            blockInGrid(),
            site,
            barriers,
            static_cast<uint16_t>(threadInBlock()),
            what,
            static_cast<uint8_t>(bytes)};
}

/// Gives `amount` of a growing buffer to each running lane, in the order of the lanes.
HOT uint64_t reserve(uint64_t& used, uint32_t amount) {
    const uint32_t lanes = __nvvm_match_any_sync_i32(__nvvm_activemask(), amount);
    const uint32_t before = __builtin_popcount(lanes & (ownLaneBit() - 1));
    const uint64_t start =
        before == 0 ? fetchAdd(used, uint64_t{amount} * __builtin_popcount(lanes)) : 0;
    const auto fromFirst = [&](uint32_t half) -> uint64_t {
        return static_cast<uint32_t>(
            __nvvm_shfl_sync_idx_i32(lanes, half, __builtin_ctz(lanes), 31));
    };
    return (fromFirst(start >> 32) << 32 | fromFirst(start)) + uint64_t{before} * amount;
}

/// Its place in the log is taken before the thread goes on, so the log's order is one that the
/// events can have had.
COLD void log(What what, uint32_t site, uint32_t barriers, uint64_t address = 0, uint64_t root = 0,
              uint64_t low = 0, uint64_t high = 0, uint32_t bytes = 0) {
    if (latest(tally().eventCount) <= launch().mostEvents) {
        if (const uint64_t place = reserve(tally().eventCount, 1); place < launch().mostEvents) {
            inGlobal<Event>(launch().events)[place] =
                eventOf(what, site, address, root, low, high, barriers, bytes);
        }
    }
}

HOT uint32_t& counter(uint32_t number) {
    return inGlobal<uint32_t>(launch().tally + countersOffset)[number];
}

HOT uint32_t counterNumber(What what, uint32_t site, uint32_t variant = 0) {
    return (site - config.firstSite) * countersPerSite + static_cast<uint32_t>(what) + variant;
}

COLD void report(What what, uint32_t site, uint64_t address = 0, uint64_t root = 0,
                 uint64_t low = 0, uint64_t high = 0, uint32_t bytes = 0, uint32_t variant = 0) {
    const uint32_t number = counterNumber(what, site, variant);
    if (latest(counter(number)) < INT32_MAX && fetchAdd(counter(number), 1U) == 0) {
        if (const uint32_t place = fetchAdd(tally().problemCount, 1U); place < mostProblems) {
            inGlobal<Event>(launch().tally + sizeof(Tally))[place] =
                eventOf(what, site, address, root, low, high, number, bytes);
        }
    }
    // An observer marks every element concerned.
    if (config.watches && bytes != 0 && what != What::Refused) {
        log(what, site, 0, address, root, 0, 0, bytes);
    }
}

/// Ends the launch, and leaves the GPU usable. Threads in loops follow as they notice.
[[noreturn]] COLD void fail(What what, uint32_t site, uint64_t address = 0, uint64_t root = 0,
                            uint32_t bytes = 0) {
    report(what, site, address, root, 0, 0, bytes);
    *(volatile uint32_t*)&tally().stop = 1;
    endThread();
}

/// Before any other event of a traced thread.
HOT void logObservation(Thread& thread) {
    if (config.traces && thread.observedAddress != 0) {
        log(What::Observe, thread.observedSite, thread.barriers, thread.observedAddress,
            thread.observedRoot, 0, 0, thread.observedBytes);
        thread.observedAddress = 0;
    }
}

}  // namespace warplens::gpu
// NOLINTEND(bugprone-dynamic-static-initializers)
