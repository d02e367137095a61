// What the instrumenter puts at a kernel's start and end, and at barriers, warp calls and loops.
#include "engine/gpu/device/thread.h"

using namespace warplens;
using namespace warplens::gpu;

namespace {

constexpr uint32_t mostWarps = 32;
constexpr uint32_t roundsBetweenLooks = 4096;

/// Each takes room only in kernels that use it. Those of barriers alternate between two places,
/// so that one barrier's can be read while the next one's are set.
[[clang::loader_uninitialized]] SHARED uint32_t barrierSites[2];
[[clang::loader_uninitialized]] SHARED uint32_t liveThreads;
[[clang::loader_uninitialized]] SHARED uint32_t poolPlace;
[[clang::loader_uninitialized]] SHARED uint32_t lanesAtBarrier[2][mostWarps];
[[clang::loader_uninitialized]] SHARED uint32_t lanesWaiting[mostWarps];
[[clang::loader_uninitialized]] SHARED uint32_t lanesGone[mostWarps];
[[clang::loader_uninitialized]] Thread* SHARED threads[1 << threadBits];

template <typename T> HOT T& plain(SHARED T& variable) {
    return *(T*)&variable;
}

HOT void setLane(SHARED uint32_t& lanes, bool isSet) {
    if (isSet) {
        __scoped_atomic_fetch_or(&plain(lanes), ownLaneBit(), __ATOMIC_RELAXED,
                                 __MEMORY_SCOPE_WRKGRP);
    } else {
        __scoped_atomic_fetch_and(&plain(lanes), ~ownLaneBit(), __ATOMIC_RELAXED,
                                  __MEMORY_SCOPE_WRKGRP);
    }
}

HOT uint32_t warpOf(const Thread& thread) {
    return thread.who % (1 << threadBits) / mostWarps;
}

/// Threads may come to it from different places. Gives how many have voted for it.
HOT uint32_t meet(uint32_t vote) {
    uint32_t count = 0;
    asm volatile("{ .reg .pred p; setp.ne.u32 p, %1, 0; barrier.red.popc.u32 %0, 0, p; }"
                 : "=r"(count)
                 : "r"(vote)
                 : "memory");
    return count;
}

HOT void clear(uint8_t* state, uint32_t from, uint32_t first, uint32_t step) {
    using Word [[gnu::vector_size(16)]] = uint32_t;
#pragma nounroll
    for (uint32_t byte = from + first * sizeof(Word); byte < launch().sharedStateBytes;
         byte += step * sizeof(Word)) {
        *reinterpret_cast<Word*>(state + byte) = Word{};
    }
}

COLD void stopIfAsked(uint32_t site) {
    if (latest(tally().stop) != 0) {
        fail(What::Stopped, site);
    }
}

COLD uint32_t takePoolPlace() {
    auto* locks = inGlobal<uint32_t>(launch().poolLocks);
    for (uint64_t place = blockInGrid();; ++place) {
        place %= launch().poolPlaces;
        if (__scoped_atomic_exchange_n(&locks[place], 1, __ATOMIC_ACQUIRE, __MEMORY_SCOPE_DEVICE) ==
                0 ||
            latest(tally().stop) != 0) {
            return place;
        }
    }
}

/// Waits until each lane of the mask has come, or has gone to a barrier instead. Gives those that
/// came.
COLD uint32_t gather(uint32_t site, uint32_t mask, uint32_t warp, uint32_t parity) {
    setLane(lanesWaiting[warp], true);
    for (uint32_t look = 1;; ++look) {
        const uint32_t missing =
            mask & ~latest(plain(lanesWaiting[warp])) & ~latest(plain(lanesGone[warp]));
        if ((missing & ~latest(plain(lanesAtBarrier[parity][warp]))) == 0) {
            if (missing != 0) {
                report(What::NeverArrives, site, 0, 0, mask, missing);
            }
            return mask & ~missing;
        }
        pause();
        if (look % roundsBetweenLooks == 0) {
            stopIfAsked(site);
        }
    }
}

}  // namespace

extern "C" {

void probeStart(Thread& thread, uint8_t* stack, uint32_t frameBytes) {
    const uint32_t own = threadInBlock();
    thread = {static_cast<uint32_t>(threadNumber(blockInGrid(), own)), 1, 1};
    thread.stack = stack;
    thread.stackTop = frameBytes;
    for (uint32_t run = 0; config.watches && run < mostWatchedRuns; ++run) {
        thread.isWatched |=
            blockInGrid() >= launch().watched[run][0] && blockInGrid() < launch().watched[run][1];
    }
    if (config.makesCalls) {
        threads[own] = &thread;
    }
    if (config.hasExchanges && own % mostWarps == 0) {
        const uint32_t warp = own / mostWarps;
        const uint32_t lanes = threadsPerBlock() - own;
        lanesAtBarrier[0][warp] = lanesAtBarrier[1][warp] = lanesWaiting[warp] = 0;
        lanesGone[warp] = lanes < mostWarps ? ~0U << lanes : 0;
    }
    if ((config.traces || config.spills) && own == 0) {
        liveThreads = threadsPerBlock();
        poolPlace = config.spills ? takePoolPlace() : 0;
    }
    if (config.spills) {
        meet(0);
        thread.sharedState =
            inGlobal<uint8_t>(launch().pool) + uint64_t{poolPlace} * launch().sharedStateBytes;
    } else {
        thread.sharedState = (uint8_t*)sharedMemory + launch().sharedBytes;
    }
    if (config.hasShared) {
        clear(thread.sharedState, 0, own, threadsPerBlock());
    }
    if (config.hasShared || config.hasExchanges || config.traces) {
        meet(0);
    }
}

void probeEnd(Thread& thread) {
    if (config.hasExchanges) {
        setLane(lanesGone[warpOf(thread)], true);
    }
    if ((config.traces || config.spills) &&
        __scoped_atomic_fetch_sub(&plain(liveThreads), 1, __ATOMIC_ACQ_REL,
                                  __MEMORY_SCOPE_WRKGRP) == 1) {
        if (config.traces) {
            log(What::BlockEnd, config.firstSite, thread.barriers);
        }
        if (config.spills) {
            __scoped_atomic_store_n(inGlobal<uint32_t>(launch().poolLocks) + poolPlace, 0,
                                    __ATOMIC_RELEASE, __MEMORY_SCOPE_DEVICE);
        }
    }
}

/// In a function that is not inlined.
Thread* probeThread() {
    return threads[threadInBlock()];
}

/// Gives the frame's base.
uint32_t probeEnter(Thread& thread, uint32_t frameBytes) {
    thread.stackTop += frameBytes;
    if (++thread.depth > deepestCall || thread.stackTop > config.stackBytes) {
        fail(What::Exhausted, config.firstSite);
    }
    return thread.stackTop - frameBytes;
}

void probeLeave(Thread& thread, uint32_t frameBytes) {
    thread.stackTop -= frameBytes;
    --thread.depth;
}

/// Gives how many threads have come.
uint32_t probeBarrier(Thread& thread, uint32_t site) {
    const uint32_t parity = thread.barriers % 2;
    logObservation(thread);
    *(volatile SHARED uint32_t*)&barrierSites[parity] =
        site << threadBits | thread.who % (1 << threadBits);
    if (config.hasExchanges) {
        setLane(lanesAtBarrier[parity][warpOf(thread)], true);
    }
    const uint32_t count = meet(1);
    if (config.hasExchanges) {
        setLane(lanesAtBarrier[parity][warpOf(thread)], false);
    }
    const uint32_t last = *(volatile SHARED uint32_t*)&barrierSites[parity];
    if (last >> threadBits != site) [[unlikely]] {
        report(What::OtherBarrier, site, 0, 0, last >> threadBits, last % (1 << threadBits));
    } else if (count != threadsPerBlock() && (last ^ thread.who) % (1 << threadBits) == 0)
        [[unlikely]] {
        report(What::BarrierAfterExit, site, 0, 0, threadsPerBlock() - count);
    }
    thread.warpSyncs = 0;
    if (++thread.barriers >> Keys<uint64_t>{config}.barrierBits() != 0 && !config.traces)
        [[unlikely]] {
        fail(What::Exhausted, site);
    }
    if (config.hasShared && config.hasNarrowKeys() &&
        ++thread.sharedBarriers >> Keys<uint32_t>{config}.barrierBits() != 0) [[unlikely]] {
        thread.sharedBarriers = 1;
        clear(thread.sharedState, launch().sharedBytes, 0, 1);
        meet(0);
    }
    return count;
}

uint32_t probeVote(uint32_t vote) {
    return meet(vote);
}

/// Before a warp call. Gives the mask to make it with, so that a wrong one cannot hang the GPU.
uint32_t probeExchange(Thread& thread, uint32_t site, uint32_t mask, bool& hasWaited) {
    if ((mask & ownLaneBit()) == 0) [[unlikely]] {
        report(What::NotInMask, site, 0, 0, mask);
        hasWaited = false;
        return ownLaneBit();
    }
    hasWaited = (mask & ~__nvvm_activemask()) != 0;
    return hasWaited ? gather(site, mask, warpOf(thread), thread.barriers % 2) : mask;
}

void probeAfterExchange(Thread& thread, const bool& hasWaited) {
    if (hasWaited) {
        setLane(lanesWaiting[warpOf(thread)], false);
    }
}

void probeSyncWarp(Thread& thread, uint32_t site, uint32_t mask) {
    logObservation(thread);
    __nvvm_bar_warp_sync(mask);
    if (config.traces) {
        // All earlier events of its lanes come before this one, and all later ones after.
        const uint32_t present = __nvvm_vote_ballot_sync(mask, true);
        if ((present & (ownLaneBit() - 1)) == 0) {
            log(What::SyncWarp, site, thread.barriers, 0, 0, mask);
        }
        __nvvm_bar_warp_sync(mask);
    } else if (++thread.warpSyncs >> config.warpBits != 0) [[unlikely]] {
        fail(What::Exhausted, site);
    }
}

void probeFence(Thread& thread, uint32_t scope) {
    logObservation(thread);
    log(What::Fence, config.firstSite, thread.barriers, 0, 0, scope);
}

void probeRound(Thread& thread, uint32_t site) {
    if (++thread.rounds % roundsBetweenLooks == 0) [[unlikely]] {
        stopIfAsked(site);
    }
}

void probeAssigned(Thread& thread, uint32_t site, uint64_t value) {
    if (config.watches && thread.isWatched) {
        log(What::Assigned, site, thread.barriers, 0, 0, value);
    }
}

/// Reports `what` unless the condition holds.
void probeExpect(uint32_t holds, uint32_t what, uint32_t site) {
    if (holds == 0) [[unlikely]] {
        report(static_cast<What>(what), site);
    }
}

void probeRequire(uint32_t holds, uint32_t what, uint32_t site, uint64_t address) {
    if (holds == 0) [[unlikely]] {
        fail(static_cast<What>(what), site, address);
    }
}
}
