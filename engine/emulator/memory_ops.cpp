// Loads, stores and atomics. Each first tries eight lanes as one vector, then a lane on its own,
// and leaves to LaneAccess whatever looks like a mistake.
#include "engine/emulator/memory_ops.h"

#include "engine/emulator/block_draft.h"
#include "engine/emulator/lanes.h"
#include "engine/emulator/machine.h"
#include "engine/emulator/meter.h"
#include "engine/emulator/narrow_reals.h"

#include <algorithm>

namespace warplens {
namespace {

constexpr uint32_t runLength = 8;
using Run [[gnu::vector_size(runLength * sizeof(int32_t))]] = int32_t;
constexpr Run ascending{0, 1, 2, 3, 4, 5, 6, 7};

template <typename T> using Held = std::conditional_t<sizeof(T) == 8, uint64_t, uint32_t>;
using Offsets = std::array<uint32_t, lanesPerWarp>;

template <typename T> [[gnu::always_inline]] inline T loadBytes(const void* from) {
    T value;
    std::memcpy(&value, from, sizeof value);
    return value;
}

/// One op's accesses of type T to one array.
template <typename T, AccessKind Kind> class Accesses {
public:
    [[gnu::always_inline]] explicit Accesses(const LaneAccess& slow)
        : careful(slow), data(slow.reach.data), states(slow.reach.states),
          shadow(slow.reach.shadow), moment(slow.moment()), firstNumber(slow.warp.firstNumber),
          fitsCell(shadow == nullptr || shadow->cellBytes() == sizeof(T)),
          keepsCrowd(shadow != nullptr && slow.warp.machine.kernel.ordersFinely) {}

    /// `Count` neighbouring elements for as many lanes. False, with nothing done, on any doubt.
    template <typename V, uint32_t Count>
    [[gnu::always_inline, nodiscard]] bool tryCheck(uint64_t slot, V lanes) const {
        if (Kind != AccessKind::Write && states != nullptr &&
            __builtin_reduce_and(loadBytes<Lanes<T, Count>>(states + slot)) !=
                static_cast<T>(~T{})) {
            return false;
        }
        if (shadow != nullptr) {
            const uint64_t cell = slot / sizeof(T);
            if (!fitsCell ||
                !isZero(shadow->conflicts<V>(Kind, cell, lanes + firstNumber, moment))) {
                return false;
            }
            if (Kind != AccessKind::Write && keepsCrowd &&
                (Kind == AccessKind::Atomic ||
                 !isZero(separation(shadow->get<V>(Shadow::Slot::Reader, cell), lanes + firstNumber,
                                    moment)))) {
                return false;
            }
            shadow->remember<V>(Kind, cell, lanes + firstNumber, static_cast<int32_t>(careful.site),
                                moment);
        }
        return true;
    }

    /// Gives the bytes, once they are checked.
    [[gnu::always_inline]] uint8_t* one(uint32_t lane, uint32_t offset, const void* stored) const {
        const uint64_t slot = careful.slot(lane, offset);
        if (!tryCheck<int32_t, 1>(slot, static_cast<int32_t>(lane))) [[unlikely]] {
            careful.check(lane, offset, stored);
        }
        markSet(slot, 1);
        return data + slot;
    }

    /// Loads or stores for the eight lanes from `first` on, where they follow a simple pattern.
    [[gnu::always_inline]] bool tryRun(uint32_t first, const Offsets& offsets,
                                       Held<T>* values) const {
        using Elements = Lanes<T, runLength>;
        using Values = Lanes<Held<T>, runLength>;
        const uint32_t start = offsets[first];
        const auto steps = loadBytes<Run>(&offsets[first]) - static_cast<int32_t>(start);
        const auto lane = static_cast<int32_t>(first);
        Values loaded;
        if (isZero(steps ^ ascending * static_cast<int32_t>(sizeof(T)))) {
            if (!tryCheck<Run, runLength>(start, ascending + lane)) {
                return false;
            }
            if (Kind == AccessKind::Write) {
                const auto stored =
                    __builtin_convertvector(loadBytes<Values>(values + first), Elements);
                std::memcpy(data + start, &stored, sizeof stored);
                markSet(start, runLength);
                return true;
            }
            loaded = __builtin_convertvector(loadBytes<Elements>(data + start), Values);
        } else if (Kind == AccessKind::Read && isZero(steps) && !keepsCrowd &&
                   tryCheck<int32_t, 1>(start, lane) &&
                   tryCheck<int32_t, 1>(start, lane + static_cast<int32_t>(runLength) - 1)) {
            // A cell keeps two readers, so the lanes between these would leave no trace.
            loaded = loadBytes<T>(data + start);
        } else {
            return false;
        }
        std::memcpy(values + first, &loaded, sizeof loaded);
        return true;
    }

    [[nodiscard]] bool needsNoChecks() const { return states == nullptr && shadow == nullptr; }

private:
    [[gnu::always_inline]] void markSet(uint64_t slot, uint32_t count) const {
        if (Kind != AccessKind::Read && states != nullptr) {
            std::memset(states + slot, Storage::isSet, count * sizeof(T));
        }
    }

    const LaneAccess& careful;
    uint8_t* data;
    uint8_t* states;
    Shadow* shadow;
    Moment moment;
    int32_t firstNumber;
    bool fitsCell;
    bool keepsCrowd;
};

[[gnu::noinline]] void refuseLanes(const LaneAccess& access, const Op& op, LaneMask lanes) {
    const uint64_t* addresses = lanesAt<uint64_t>(access.warp.registers, op.in[0]);
    const uint64_t* roots = lanesAt<uint64_t>(access.warp.registers, op.in[1]);
    eachLane(lanes, [&](uint32_t lane) {
        std::ignore = access.admits(lane, addresses[lane], roots[lane]);
    });
}

/// `Marks` is a Footprint or a ReadMarker.
template <typename T, typename Marks>
[[gnu::noinline]] void leaveFootprint(Marks& footprint, LaneMask lanes, const Offsets& offsets) {
    bool contiguous = lanes == ~0U;
    for (uint32_t lane = 0; lane < lanesPerWarp; ++lane) {
        contiguous &= offsets[lane] == offsets[0] + lane * uint32_t{sizeof(T)};
    }
    if (contiguous) {
        footprint.mark(offsets[0], lanesPerWarp * sizeof(T));
    } else {
        eachLane(lanes, [&](uint32_t lane) { footprint.mark(offsets[lane], sizeof(T)); });
    }
}

template <typename T>
[[gnu::noinline]] bool differs(const LaneAccess& access, LaneMask lanes, const Offsets& offsets,
                               const Held<T>* values) {
    bool found = false;
    eachLane(lanes, [&](uint32_t lane) {
        found |= loadBytes<T>(access.reach.data + access.slot(lane, offsets[lane])) !=
                 static_cast<T>(values[lane]);
    });
    return found;
}

template <typename T, AccessKind Kind>
[[gnu::noinline]] void putOff(const LaneAccess& access, LaneMask lanes, const Offsets& offsets,
                              Held<T>* values) {
    eachLane(lanes, [&](uint32_t lane) {
        if (Kind == AccessKind::Write) {
            access.reach.draft->store(access, lane, offsets[lane], &values[lane], nullptr);
        } else {
            access.reach.draft->load(access, lane, offsets[lane], &values[lane], nullptr);
        }
    });
}

/// For a whole warp, where nothing has to be checked.
template <typename T>
[[gnu::always_inline]] inline void gather(const uint8_t* data, const Offsets& offsets,
                                          Held<T>* values) {
#pragma clang loop vectorize(disable) unroll(full)
    for (uint32_t lane = 0; lane < lanesPerWarp; ++lane) {
        values[lane] = loadBytes<T>(data + offsets[lane]);
    }
}

/// Calls `visit` for each array that the running lanes reach, with those that stay inside it.
template <typename T, AccessKind Kind, typename Visit>
[[gnu::always_inline]] inline void eachArray(Warp& warp, const Op* op, Visit visit) {
    const auto alignment = static_cast<uint32_t>(op->immediate);
    if (warp.block.metered) [[unlikely]] {
        warp.machine.meter->access(warp, *op, sizeof(T));
    }
    for (LaneMask left = warp.active; left != 0;) {
        const uint64_t root = lanesAt<uint64_t>(warp.registers, op->in[1])[std::countr_zero(left)];
        const Reach reach = warp.machine.memory.reach(warp, root);
        const LaneAccess access{warp, reach, op->site, sizeof(T)};
        const uint64_t size = reach.array != nullptr ? reach.array->bytes : 0;
        LaneMask lanes = left;
        if ((op->immediate & ops::sameRoot) == 0) {
            const Lanes<uint64_t> roots = readLanes<uint64_t>(warp, op->in[1]);
            lanes &= maskOf((roots == root) | (roots - reach.address < size));
        }
        left &= ~lanes;
        if (reach.array != nullptr && reach.array->type.name.empty()) [[unlikely]] {
            access.learnType();
        }

        const Lanes<uint64_t> distances = readLanes<uint64_t>(warp, op->in[0]) - reach.address;
        const auto low = __builtin_convertvector(distances, Lanes<uint32_t>);
        const auto high = __builtin_convertvector(distances >> 32, Lanes<uint32_t>);
        const auto askew = (low + static_cast<uint32_t>(reach.address)) & (alignment - 1);
        const LaneMask inside =
            size < sizeof(T) ? 0
                             : lanes & maskOf(((high | askew) == 0) &
                                              (low <= static_cast<uint32_t>(size - sizeof(T))));
        if (inside != lanes) [[unlikely]] {
            refuseLanes(access, *op, lanes & ~inside);
        }
        if (inside == 0) {
            continue;
        }
        if (reach.shadow != nullptr) {
            reach.shadow->prepare(Kind, alignment, size);
        }
        if (Kind == AccessKind::Write && warp.machine.origin == nullptr) {
            reach.array->storeSite = static_cast<int32_t>(op->site);
        }
        alignas(64) Offsets offsets;
        std::memcpy(offsets.data(), &low, sizeof low);
        if (reach.tracked != nullptr) {
            leaveFootprint<T>(reach.footprint(Kind, op->site), inside, offsets);
        }
        if (Kind == AccessKind::Read && reach.array->readMarks != nullptr) {
            ReadMarker marker{*reach.array, warp.machine.draft};
            leaveFootprint<T>(marker, inside, offsets);
        }
        visit(access, inside, offsets);
    }
}

template <typename T, AccessKind Kind>
[[gnu::always_inline]] inline const Op* transfer(Warp& warp, const Op* op) {
    constexpr bool stores = Kind == AccessKind::Write;
    alignas(64) std::array<Held<T>, lanesPerWarp> loaded{};
    Held<T>* values = stores ? lanesAt<Held<T>>(warp.registers, op->in[2]) : loaded.data();
    eachArray<T, Kind>(
        warp, op,
        [&](const LaneAccess& access, LaneMask lanes,
            const Offsets& offsets) __attribute__((always_inline)) {
            if (access.reach.draft != nullptr) [[unlikely]] {
                putOff<T, Kind>(access, lanes, offsets, values);
                return;
            }
            const Accesses<T, Kind> accesses(access);
            const bool watched = warp.block.watched && (stores || access.isObserved(lanes));
            const bool inRuns = access.reach.laneStride == 0 && !watched;
            if (stores) {
                // Storing what is there already is no progress for a thread that waits.
                warp.machine.changes += static_cast<uint64_t>(
                    !warp.frame->routine->polls || differs<T>(access, lanes, offsets, values));
            }
            if (!stores && inRuns && lanes == ~0U && accesses.needsNoChecks()) {
                gather<T>(access.reach.data, offsets, values);
                return;
            }
            for (uint32_t first = 0; first < lanesPerWarp; first += runLength) {
                const LaneMask run = lanes & 0xffU << first;
                if (inRuns && run == 0xffU << first && accesses.tryRun(first, offsets, values)) {
                    continue;
                }
                eachLane(run, [&](uint32_t lane) __attribute__((always_inline)) {
                    uint8_t* bytes =
                        accesses.one(lane, offsets[lane], stores ? &values[lane] : nullptr);
                    if (stores) {
                        std::memcpy(bytes, &values[lane], sizeof(T));
                    } else {
                        values[lane] = loadBytes<T>(bytes);
                    }
                    if (watched) [[unlikely]] {
                        access.observe(lane, offsets[lane]);
                    }
                });
            }
        });
    if (!stores) {
        writeLanes(warp, op->out, loaded.data());
    }
    return op + 1;
}

/// Gives the new value from the old one, the operand and the expected one.
template <typename T> using Update = T (*)(T, T, T);

template <typename T> const Op* update(Warp& warp, const Op* op, Update<T> apply) {
    alignas(64) std::array<Held<T>, lanesPerWarp> old{};
    const Held<T>* operands = lanesAt<Held<T>>(warp.registers, op->in[2]);
    const Held<T>* expected = lanesAt<Held<T>>(warp.registers, op->in[3]);
    const bool observes = warp.machine.program.sites[op->site].observes;
    bool changed = false;
    eachArray<T, AccessKind::Atomic>(
        warp, op, [&](const LaneAccess& access, LaneMask lanes, const Offsets& offsets) {
            if (access.reach.draft != nullptr) {
                throw NeedsItsTurn();
            }
            const Accesses<T, AccessKind::Atomic> accesses(access);
            eachLane(lanes, [&](uint32_t lane) {
                uint8_t* bytes = accesses.one(lane, offsets[lane], nullptr);
                old[lane] = loadBytes<T>(bytes);
                const T fresh = apply(old[lane], operands[lane], expected[lane]);
                changed |= fresh != old[lane];
                std::memcpy(bytes, &fresh, sizeof fresh);
                if (observes) {
                    access.supersedeUpdates(offsets[lane]);
                }
                if (warp.block.watched) {
                    access.observe(lane, offsets[lane]);
                }
            });
        });
    warp.machine.changes += static_cast<uint64_t>(changed);
    writeLanes(warp, op->out, old.data());
    return op + 1;
}

template <typename T, Update<T> Apply> const Op* updateWith(Warp& warp, const Op* op) {
    return update<T>(warp, op, Apply);
}

template <typename T> Handler atomicOf(std::string_view operation) {
    using S = std::make_signed_t<T>;
    std::map<std::string_view, Handler> table{
        {"load", updateWith<T, [](T old, T, T) { return old; }>},
        {"xchg", updateWith<T, [](T, T v, T) { return v; }>},
        {"cmpxchg",
         updateWith<T, [](T old, T v, T expected) { return old == expected ? v : old; }>},
        {"add", updateWith<T, [](T old, T v, T) -> T { return old + v; }>},
        {"sub", updateWith<T, [](T old, T v, T) -> T { return old - v; }>},
        {"and", updateWith<T, [](T old, T v, T) -> T { return old & v; }>},
        {"or", updateWith<T, [](T old, T v, T) -> T { return old | v; }>},
        {"xor", updateWith<T, [](T old, T v, T) -> T { return old ^ v; }>},
        {"min", updateWith<T, [](T old, T v, T) -> T { return std::min<S>(old, v); }>},
        {"max", updateWith<T, [](T old, T v, T) -> T { return std::max<S>(old, v); }>},
        {"umin", updateWith<T, [](T old, T v, T) { return std::min(old, v); }>},
        {"umax", updateWith<T, [](T old, T v, T) { return std::max(old, v); }>},
        {"uinc_wrap", updateWith<T, [](T old, T v, T) -> T { return old >= v ? 0 : old + 1; }>},
        {"udec_wrap",
         updateWith<T, [](T old, T v, T) -> T { return old == 0 || old > v ? v : old - 1; }>},
    };
    if constexpr (sizeof(T) >= 4) {
        using F = std::conditional_t<sizeof(T) == 8, double, float>;
        table["fadd"] = updateWith<T, [](T old, T v, T) {
            return std::bit_cast<T>(std::bit_cast<F>(old) + std::bit_cast<F>(v));
        }>;
    }
    if constexpr (sizeof(T) == 2) {
        table["fadd"] = updateWith<T, [](T old, T v, T) -> T { return Half::sum(old, v); }>;
        table["fadd.bf16"] =
            updateWith<T, [](T old, T v, T) -> T { return BrainFloat::sum(old, v); }>;
    }
    return table[operation];
}

template <typename Make> Handler ofWidth(uint32_t bytes, Make make) {
    switch (bytes) {
    case 1:
        return make(uint8_t{});
    case 2:
        return make(uint16_t{});
    case 4:
        return make(uint32_t{});
    case 8:
        return make(uint64_t{});
    default:
        return nullptr;
    }
}

}  // namespace

Handler ops::load(uint32_t bytes) {
    return ofWidth(bytes, []<typename T>(T) { return fastest<transfer<T, AccessKind::Read>>(); });
}

Handler ops::store(uint32_t bytes) {
    return ofWidth(bytes, []<typename T>(T) { return fastest<transfer<T, AccessKind::Write>>(); });
}

Handler ops::atomic(std::string_view operation, uint32_t bytes) {
    return ofWidth(bytes, [&]<typename T>(T) { return atomicOf<T>(operation); });
}

}  // namespace warplens
