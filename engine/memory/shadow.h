// The recent accesses to each cell of an array, from which races are judged. Each part of a record
// has a plane of its own, so that neighbouring cells load as one vector. Nothing is ever cleared:
// old records fall below Moment::floor.
#pragma once

#include "engine/memory/race_rule.h"
#include "engine/model/model.h"
#include "engine/sandbox/pages.h"

#include <array>
#include <bit>
#include <cstring>

namespace warplens {

/// A record keeps the low bits of its block, and takes the rest from a block near it.
inline ThreadRef threadOfRecord(int32_t who, uint64_t nearBlock) {
    return {(nearBlock & ~uint64_t{blockNumberMask}) | who >> threadBits,
            static_cast<uint32_t>(who) % (1U << threadBits)};
}

template <typename V> [[gnu::always_inline]] inline bool isZero(V value) {
    if constexpr (std::is_integral_v<V>) {
        return value == 0;
    } else {
        return __builtin_reduce_or(value) == 0;
    }
}

class Shadow {
public:
    enum class Slot : uint8_t { Writer, Reader, FarReader, Updater, FarUpdater };
    static constexpr std::array slots{Slot::Writer, Slot::Reader, Slot::FarReader, Slot::Updater,
                                      Slot::FarUpdater};

    /// Whether an access of `kind` races with a concurrent one in `slot`.
    static constexpr bool opposes(AccessKind kind, Slot slot) {
        return kind == AccessKind::Write || kindIn(slot) != kind;
    }
    static constexpr AccessKind kindIn(Slot slot) {
        if (slot == Slot::Writer) {
            return AccessKind::Write;
        }
        return slot <= Slot::FarReader ? AccessKind::Read : AccessKind::Atomic;
    }

    /// Makes room for accesses of `kind` whose offsets and widths are multiples of `grain`.
    void prepare(AccessKind kind, uint32_t grain, uint64_t arrayBytes) {
        if (grain < (1U << shift) || !has(latestSlot(kind))) {
            reshape(kind, grain, arrayBytes);
        }
    }
    [[nodiscard]] bool has(Slot slot) const { return planes[static_cast<size_t>(slot)] != nullptr; }
    /// Cells are as wide as the narrowest access so far.
    [[nodiscard]] uint32_t cellBytes() const { return 1U << shift; }
    [[nodiscard]] uint64_t cellAt(uint64_t offset) const { return offset >> shift; }

    template <typename V>
    [[gnu::always_inline, nodiscard]] Record<V> get(Slot slot, uint64_t cell) const {
        Record<V> record;
        std::memcpy(&record.who, at(slot, cell), sizeof(V));
        std::memcpy(&record.when, at(slot, cell) + stride, sizeof(V));
        std::memcpy(&record.site, at(slot, cell) + 2 * stride, sizeof(V));
        return record;
    }

    /// Not zero where an access of `kind` by `who` meets a concurrent one that it opposes.
    template <typename V>
    [[gnu::always_inline, nodiscard]] V conflicts(AccessKind kind, uint64_t cell, V who,
                                                  const Moment& moment) const {
        V found{};
#pragma unroll
        for (const Slot slot : slots) {
            if (opposes(kind, slot) && has(slot)) {
                found |= separation(get<V>(slot, cell), who, moment);
            }
        }
        return found;
    }

    template <typename V>
    [[gnu::always_inline]] void remember(AccessKind kind, uint64_t cell, V who, int32_t site,
                                         const Moment& moment) {
        const Slot latest = latestSlot(kind);
        if (kind != AccessKind::Write) {
            const Slot far = farSlot(kind);
            const Record<V> kept = get<V>(far, cell);
            const Record<V> fresh = farther(get<V>(latest, cell), kept, who, moment);
            // Where each element has one reader, these planes then never take any memory.
            if (const V change = (fresh.who ^ kept.who) | (fresh.when ^ kept.when);
                !isZero(change)) {
                put(far, cell, fresh);
            }
        }
        put<V>(latest, cell, {who, V{} + moment.now, V{} + site});
    }

    void forget(Slot slot, uint64_t cell) {
        if (has(slot)) {
            put<int32_t>(slot, cell, {});
        }
    }

    /// The latest access in `slot` to any of these bytes; all zero where there is none.
    [[nodiscard]] Record<int32_t> latest(Slot slot, uint64_t offset, uint64_t bytes) const {
        Record<int32_t> found{};
        if (has(slot)) {
            for (uint64_t cell = cellAt(offset); cell <= cellAt(offset + bytes - 1); ++cell) {
                if (const auto record = get<int32_t>(slot, cell); record.when > found.when) {
                    found = record;
                }
            }
        }
        return found;
    }

    static constexpr Slot latestSlot(AccessKind kind) {
        if (kind == AccessKind::Write) {
            return Slot::Writer;
        }
        return kind == AccessKind::Read ? Slot::Reader : Slot::Updater;
    }
    static constexpr Slot farSlot(AccessKind kind) {
        return kind == AccessKind::Read ? Slot::FarReader : Slot::FarUpdater;
    }

private:
    [[nodiscard]] int32_t* at(Slot slot, uint64_t cell) const {
        return reinterpret_cast<int32_t*>(planes[static_cast<size_t>(slot)].get()) + cell;
    }
    template <typename V>
    [[gnu::always_inline]] void put(Slot slot, uint64_t cell, const Record<V>& record) {
        int32_t* who = at(slot, cell);
        const uint64_t step = stride;
        std::memcpy(who, &record.who, sizeof(V));
        std::memcpy(who + step, &record.when, sizeof(V));
        std::memcpy(who + 2 * step, &record.site, sizeof(V));
    }
    void reshape(AccessKind kind, uint32_t grain, uint64_t arrayBytes);

    std::array<Pages, slots.size()> planes;
    uint64_t stride = 0;
    /// Wider than any access, until the first.
    uint32_t shift = 16;
};

}  // namespace warplens
