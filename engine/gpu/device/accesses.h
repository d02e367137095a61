// One checked access. The program's pointers hold the same numbers as on the emulator, and each
// access is sent on to where its array really lies.
#pragma once

#include "engine/gpu/device/cells.h"
#include "engine/memory/windows.h"

namespace warplens::gpu {

enum class Space : uint8_t { Global, Shared, Local };

struct Access {
    uint64_t address;
    uint64_t root;
    /// In LaunchState::slots, or negative.
    int32_t slot;
    uint32_t site;
    uint32_t bytes;
    uint32_t alignment;
    Kind kind;
    uint32_t traits;
};

/// Up to 16 bytes, and which of them are set.
struct Piece {
    uint64_t bits[2] = {0, 0};
    uint64_t states[2] = {~uint64_t{}, ~uint64_t{}};
};

struct Reach {
    uint64_t address;
    uint64_t bytes;
    uint8_t* data;
    uint8_t* states;
    /// For the one space that has each.
    const Region* region;
    uint32_t sharedOffset;
};

template <typename Use> HOT void withWord(uint32_t bytes, Use use) {
    if (bytes == 1) {
        use(uint8_t{});
    } else if (bytes == 2) {
        use(uint16_t{});
    } else if (bytes == 4) {
        use(uint32_t{});
    } else {
        use(uint64_t{});
    }
}

/// Moves a piece's bytes, in the widest words that its alignment allows.
template <bool Stores, bool IsVolatile>
HOT void move(uint8_t* memory, uint64_t (&words)[2], const Access& access) {
    const uint32_t fitting = 1U << __builtin_ctz(access.alignment | access.bytes | 8);
    withWord(fitting, [&]<typename T>(T) __attribute__((always_inline)) {
        uint64_t low = Stores ? words[0] : 0;
        uint64_t high = Stores ? words[1] : 0;
        for (uint32_t done = 0; done < access.bytes; done += sizeof(T)) {
            T* place = reinterpret_cast<T*>(memory + done);
            if (Stores) {
                const auto part = static_cast<T>((done < 8 ? low : high) >> done % 8 * 8);
                IsVolatile ? void(*(volatile T*)place = part) : void(*place = part);
            } else {
                const uint64_t part = uint64_t{IsVolatile ? latest(*place) : *place}
                                      << done % 8 * 8;
                low |= done < 8 ? part : 0;
                high |= done < 8 ? 0 : part;
            }
        }
        words[0] = low;
        words[1] = high;
    });
}

COLD void refuse(uint64_t address, uint64_t root, uint32_t site, uint32_t bytes, bool faults) {
    if (faults) {
        fail(What::Refused, site, address, root, bytes);
    }
    report(What::Refused, site, address, root, 0, 0, bytes, 0);
}

/// `memory` is given for two stores, which may bring the same value.
COLD void reportRace(uint64_t address, uint64_t root, uint32_t site, uint32_t bytes, uint32_t who,
                     uint32_t rivalSite, uint8_t* memory, uint64_t low, uint64_t high) {
    const uint32_t variant = rivalSite % rivalsPerSite * 2;
    bool isSame = false;
    // The rival has made its record, but its bytes may still be on their way.
    constexpr int patience = 200;
    for (int look = 0; memory != nullptr && look < patience && !isSame &&
                       latest(counter(counterNumber(What::Race, site, variant))) == 0;
         ++look) {
        isSame = true;
        for (uint32_t byte = 0; byte < bytes; ++byte) {
            isSame &= latest(memory[byte]) ==
                      static_cast<uint8_t>((byte < 8 ? low : high) >> byte % 8 * 8);
        }
        pause();
    }
    report(What::Race, site, address, root, uint64_t{who} << 32 | rivalSite, isSame ? 1 : 0, bytes,
           variant + (isSame ? 1 : 0));
}

template <Space Where>
HOT Rival enterCells(const Thread& thread, const Reach& reach, const Access& access,
                     uint32_t offset) {
    const uint32_t shift =
        Where == Space::Shared ? config.sharedCellShift : reach.region->cellShift;
    // An atomic whose result is used has seen the earlier ones.
    const bool seesUpdates = thread.observedAddress == access.address;
    Rival found{};
#pragma nounroll
    for (uint32_t done = 0; done < access.bytes; done += 1U << shift) {
        const uint32_t cell = (reach.sharedOffset + offset + done) >> shift;
        Rival rival;
        if (Where == Space::Global) {
            rival =
                enterGlobalCell(thread, access.kind, access.site, seesUpdates, *reach.region, cell);
        } else if (config.hasNarrowKeys()) {
            rival = enterSharedCell<uint32_t>(thread, access.kind, access.site, seesUpdates, cell);
        } else {
            rival = enterSharedCell<uint64_t>(thread, access.kind, access.site, seesUpdates, cell);
        }
        if (rival.record.when != 0) {
            found = rival;
        }
    }
    if (Where == Space::Shared) {
        found.record.who |= static_cast<int32_t>(thread.who >> threadBits << threadBits);
    }
    return found;
}

HOT void leaveTraces(const Region& region, const Access& access, uint32_t offset) {
    const int writes = access.kind == Kind::Read ? 0 : 1;
    if (region.footprints[writes] != 0) {
        Piece ones{{0x0101010101010101, 0x0101010101010101}};
        move<true, false>(inGlobal<uint8_t>(region.footprints[writes]) + offset, ones.bits, access);
    }
    if (access.kind == Kind::Write || region.footprints[writes] != 0) {
        if (uint32_t& site = inGlobal<uint32_t>(region.sites)[writes]; site == 0) {
            site = access.site + 1;
        }
    }
}

HOT void logAccess(Thread& thread, const Access& access, const Piece& piece) {
    if (thread.observedAddress != access.address || thread.observedSite != access.site) {
        logObservation(thread);
        log(What::Access, access.site, thread.barriers, access.address, access.root, piece.bits[0],
            piece.bits[1], access.bytes);
    }
}

HOT void followStates(uint8_t* states, const Access& access, Piece& piece) {
    if (access.kind != Kind::Write) {
        move<false, false>(states, piece.states, access);
        const uint64_t own = ~uint64_t{} >> (64 - 8 * access.bytes) % 64;
        if ((access.traits & Copies) == 0 && (~piece.states[0] & own) != 0) [[unlikely]] {
            report(What::UnsetRead, access.site, access.address, access.root, 0, 0, access.bytes);
        }
    }
    if (access.kind != Kind::Read) {
        Piece set;
        move<true, false>(states, access.kind == Kind::Write ? piece.states : set.states, access);
    }
}

/// Checks the access, and but for an atomic carries it out. Gives its bytes' real place, or null
/// outside the array.
template <Space Where>
HOT uint8_t* perform(Thread& thread, const Reach& reach, const Access& access, Piece& piece) {
    const uint64_t distance = access.address - reach.address;
    const bool isAskew = (access.address & (access.alignment - 1)) != 0;
    if (isAskew | (reach.bytes < access.bytes) | (distance > reach.bytes - access.bytes))
        [[unlikely]] {
        refuse(access.address, access.root, access.site, access.bytes,
               isAskew || (Where == Space::Global && reach.region->data == 0));
        if (config.watches && thread.isWatched) {
            logAccess(thread, access, piece);
        }
        return nullptr;
    }
    const auto offset = static_cast<uint32_t>(distance);
    uint8_t* memory = reach.data + offset;
    const bool writes = access.kind == Kind::Write;
    const bool mayRace =
        Where == Space::Shared || (Where == Space::Global && reach.region->checksRaces != 0);
    const bool isLogged = (config.traces && mayRace) || (config.watches && thread.isWatched);

    if (Where != Space::Global || reach.region->states != 0) {
        followStates(reach.states + offset, access, piece);
    }
    if (Where == Space::Global) {
        leaveTraces(*reach.region, access, offset);
    }
    // What a store or an atomic signals must be in the log before another thread can see it.
    if (isLogged && (writes || (access.kind == Kind::Atomic && config.traces))) {
        logAccess(thread, access, piece);
    }
    const uint32_t lanes = writes && mayRace && !config.traces ? __nvvm_activemask() : 0;
    const Rival rival =
        mayRace && !config.traces ? enterCells<Where>(thread, reach, access, offset) : Rival{};
    if (access.kind == Kind::Read) {
        mayRace ? move<false, true>(memory, piece.bits, access)
                : move<false, false>(memory, piece.bits, access);
        if (isLogged) {
            logAccess(thread, access, piece);
        }
    } else if (writes && rival.record.when == 0) {
        move<true, Where != Space::Local>(memory, piece.bits, access);
    }
    if (writes && mayRace && !config.traces) {
        // A rival in this warp has stored before the others compare.
        __nvvm_bar_warp_sync(lanes);
    }
    if (rival.record.when != 0) [[unlikely]] {
        reportRace(access.address, access.root, access.site, access.bytes, rival.record.who,
                   rival.record.site, writes && rival.wrote ? memory : nullptr, piece.bits[0],
                   piece.bits[1]);
        if (writes) {
            move<true, true>(memory, piece.bits, access);
        }
    }
    if ((access.traits & Observes) != 0 && (config.traces || access.kind == Kind::Atomic)) {
        thread.observedAddress = access.address;
        thread.observedRoot = access.root;
        thread.observedSite = access.site;
        thread.observedBytes = access.bytes;
    }
    return memory;
}

/// As Allocations::find. The table starts with a region that holds nothing.
HOT const Region& regionOf(uint64_t root) {
    const Region* regions = inGlobal<Region>(launch().regions);
    uint32_t first = 0;
    for (auto count = static_cast<uint32_t>(launch().regionCount); count > 1;) {
        const uint32_t half = count / 2;
        first += regions[first + half].address <= root ? half : 0;
        count -= half;
    }
    const Region& below = regions[first];
    if (root - below.address <= below.bytes + windows::margin) {
        return below;
    }
    const bool isJustAhead =
        first + 1 < launch().regionCount && regions[first + 1].address - root <= windows::margin;
    return regions[isJustAhead ? first + 1 : 0];
}

HOT bool isShared(uint64_t root) {
    return windows::kindOf(root) == windows::Kind::Shared && config.hasShared &&
           windows::indexOf(root) < config.sharedArrays;
}

HOT Reach sharedReach(const Thread& thread, uint64_t root) {
    const uint32_t index = windows::indexOf(root);
    const Extent extent = sharedExtents[index];
    return {windows::address(windows::Kind::Shared, index),
            index == windows::dynamicSharedIndex ? launch().dynamicBytes : extent.bytes,
            (uint8_t*)sharedMemory + extent.offset,
            thread.sharedState + extent.offset,
            nullptr,
            extent.offset};
}

HOT bool isLocal(uint64_t root) {
    const uint32_t index = windows::indexOf(root);
    return windows::kindOf(root) == windows::Kind::Local && index < config.localArrays &&
           windows::stackBaseOf(root) + localExtents[index].offset + localExtents[index].bytes <=
               config.stackBytes;
}

HOT Reach localReach(const Thread& thread, uint64_t root) {
    const uint32_t index = windows::indexOf(root);
    const uint32_t base = windows::stackBaseOf(root);
    uint8_t* data = thread.stack + base + localExtents[index].offset;
    return {windows::address(windows::Kind::Local, index, base), localExtents[index].bytes, data,
            data + config.stackBytes};
}

HOT uint8_t* perform(Thread& thread, const Access& access, Piece& piece) {
    if (access.slot < 0 && isShared(access.root)) {
        return perform<Space::Shared>(thread, sharedReach(thread, access.root), access, piece);
    }
    if (access.slot < 0 && isLocal(access.root)) {
        return perform<Space::Local>(thread, localReach(thread, access.root), access, piece);
    }
    const Region& region = access.slot < 0 ? regionOf(access.root) : launch().slots[access.slot];
    return perform<Space::Global>(thread,
                                  {region.address, region.bytes, inGlobal<uint8_t>(region.data),
                                   inGlobal<uint8_t>(region.states), &region},
                                  access, piece);
}

/// For large kernels, and for pointers that may lead anywhere.
[[gnu::noinline]] inline uint8_t* performOutOfLine(Thread& thread, const Access& access,
                                                   Piece& piece) {
    return perform(thread, access, piece);
}

HOT uint8_t* check(Thread& thread, const Access& access, Piece& piece) {
    return (access.traits & OutOfLine) != 0 ? performOutOfLine(thread, access, piece)
                                            : perform(thread, access, piece);
}

}  // namespace warplens::gpu
