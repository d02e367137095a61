// When two accesses to one cell race, and what a cell remembers. `V` is int32_t, or a vector of
// them for several cells at once.
#pragma once

#include <stdint.h>  // NOLINT(modernize-deprecated-headers): a GPU compiles this too

namespace warplens {

/// A thread's number in a record: its block above this many bits, its place in the block below.
inline constexpr int threadBits = 10;
inline constexpr int32_t blockNumberMask = (1 << (31 - threadBits)) - 1;

inline int32_t threadNumber(uint64_t block, uint32_t thread) {
    return static_cast<int32_t>((block & blockNumberMask) << threadBits | thread);
}

/// One access: the thread, the clock at that time, and the site. All zero for none.
template <typename V> struct Record {
    V who;
    V when;
    V site;
};

/// What a warp knows of the past. One clock ticks at each launch, block start and synchronisation.
struct Moment {
    /// Records from before this are from an earlier launch, or an earlier block's shared memory.
    int32_t floor = 0;
    /// The block's last barrier.
    int32_t barrier = 0;
    /// The last __syncwarp of the whole warp.
    int32_t warpSync = 0;
    int32_t now = 0;
};

/// 0 where the recorded access happened before thread `who`'s. Else they are concurrent, and it
/// tells how far apart the threads are: 1 in one warp, 2 in one block, 3 in two blocks.
template <typename V>
[[gnu::always_inline]] inline V separation(const Record<V>& record, V who, const Moment& moment) {
    const V none{};
    const V apart = record.who ^ who;
    const V inWarp = ((apart == 0) | (record.when < moment.warpSync)) ? none : none + 1;
    const V sinceBarrier = apart > 31 ? none + 2 : inWarp;
    const V inBlock = record.when < moment.barrier ? none : sinceBarrier;
    const V inLaunch = apart >= (1 << threadBits) ? none + 3 : inBlock;
    return record.when < moment.floor ? none : inLaunch;
}

/// Any number of readers come down to two: the latest, and the concurrent one farthest from it.
/// Whoever is ordered after both is ordered after all. This gives the second, once `who` reads.
template <typename V>
[[gnu::always_inline]] inline Record<V> farther(const Record<V>& latest, const Record<V>& farthest,
                                                V who, const Moment& moment) {
    const auto replace = separation(latest, who, moment) > separation(farthest, who, moment);
    return {replace ? latest.who : farthest.who, replace ? latest.when : farthest.when,
            replace ? latest.site : farthest.site};
}

}  // namespace warplens
