// Records an access in its cells, and finds a concurrent one that it opposes. Each thread records
// first and looks after, so of two that come at once, at least one sees the other.
#pragma once

#include "engine/gpu/device/thread.h"

namespace warplens::gpu {

struct Rival {
    /// All zero for none.
    Record<int32_t> record;
    bool wrote;
};

/// `planeAt(plane)` gives the cell's key in that plane, or null.
template <typename Key, bool IsShared, typename PlaneAt>
HOT Rival enterCell(const Thread& thread, Kind kind, uint32_t site, bool seesUpdates,
                    PlaneAt planeAt) {
    constexpr int scope = IsShared ? __MEMORY_SCOPE_WRKGRP : __MEMORY_SCOPE_DEVICE;
    const Keys<Key> keys{config};
    const uint32_t who = IsShared ? thread.who % (1 << threadBits) : thread.who;
    const uint32_t barriers = sizeof(Key) == 4 ? thread.sharedBarriers : thread.barriers;
    const Key own = keys.pack(who, barriers, thread.warpSyncs, site);
    const auto barrier = static_cast<int32_t>(barriers << config.warpBits);
    const Moment moment{1, barrier, barrier + static_cast<int32_t>(thread.warpSyncs)};

    Rival rival{};
    const auto compare = [&](Key key, bool wrote) __attribute__((always_inline)) {
        const Record<int32_t> record = keys.unpack(key);
        if (separation<int32_t>(record, static_cast<int32_t>(who), moment) != 0) {
            rival = {record, wrote};
        }
    };
    const auto compareBoth = [&](Plane high, Plane low) __attribute__((always_inline)) {
        if (planeAt(high) != nullptr) {
            compare(latest(*planeAt(high)), false);
            compare(keys.flipped(latest(*planeAt(low))), false);
        }
    };
    // Shared memory serves a block in order. In global memory, using an atomic's result makes the
    // thread wait until it has happened.
    const auto await = [](Key result) __attribute__((always_inline)) {
        if (!IsShared && result == ~Key{}) {
            pause();
        }
    };
    const auto raise = [&](Key* place, Key key) __attribute__((always_inline)) {
        if (place != nullptr && (!IsShared || key > latest(*place))) {
            return __scoped_atomic_fetch_max(place, key, __ATOMIC_RELAXED, scope);
        }
        return Key{};
    };

    if (kind == Kind::Write) {
        const Key earlier =
            __scoped_atomic_exchange_n(planeAt(Writer), own, __ATOMIC_RELAXED, scope);
        await(earlier);
        compare(earlier, true);
    } else {
        const bool reads = kind == Kind::Read;
        await(raise(planeAt(reads ? HighReader : HighUpdater), own) &
              raise(planeAt(reads ? LowReader : LowUpdater), keys.flipped(own)));
        if (planeAt(Writer) != nullptr) {
            compare(latest(*planeAt(Writer)), true);
        }
    }
    // These come last and so win: a race between two stores may be harmless.
    if (kind != Kind::Atomic && !seesUpdates) {
        compareBoth(HighUpdater, LowUpdater);
    }
    if (kind != Kind::Read) {
        compareBoth(HighReader, LowReader);
    }
    return rival;
}

template <typename Key>
HOT Rival enterSharedCell(const Thread& thread, Kind kind, uint32_t site, bool seesUpdates,
                          uint32_t cell) {
    const uint32_t cells = launch().sharedBytes >> config.sharedCellShift;
    return enterCell<Key, true>(
        thread, kind, site, seesUpdates, [&](Plane plane) __attribute__((always_inline)) {
            const uint32_t before = __builtin_popcount(config.sharedPlanes & ((1U << plane) - 1));
            Key* place = reinterpret_cast<Key*>(thread.sharedState + launch().sharedBytes) +
                         before * cells + cell;
            __builtin_assume(place != nullptr);
            return (config.sharedPlanes >> plane & 1) != 0 ? place : nullptr;
        });
}

HOT Rival enterGlobalCell(const Thread& thread, Kind kind, uint32_t site, bool seesUpdates,
                          const Region& region, uint32_t cell) {
    return enterCell<uint64_t, false>(
        thread, kind, site, seesUpdates, [&](Plane plane) __attribute__((always_inline)) {
            return region.planes[plane] != 0 ? inGlobal<uint64_t>(region.planes[plane]) + cell
                                             : nullptr;
        });
}

}  // namespace warplens::gpu
