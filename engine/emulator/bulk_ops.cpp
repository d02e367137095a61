// Struct assignments, memcpy and memset. They count as accesses as wide as their alignment, and
// carry unset bytes along without a word.
#include "engine/emulator/block_draft.h"
#include "engine/emulator/lanes.h"
#include "engine/emulator/machine.h"
#include "engine/emulator/memory_ops.h"
#include "engine/emulator/meter.h"

namespace warplens {
namespace {

constexpr uint32_t widestPiece = 16;

struct Piece {
    std::array<uint8_t, widestPiece> bytes{};
    std::array<uint8_t, widestPiece> states{};

    explicit Piece(uint8_t value) {
        bytes.fill(value);
        states.fill(Storage::isSet);
    }
};

/// One lane's source or destination.
class End {
public:
    End(Warp& owner, uint32_t ownLane, uint32_t ownSite, uint32_t addressAt, uint32_t rootAt)
        : warp(owner), lane(ownLane), site(ownSite),
          address(lanesAt<uint64_t>(warp.registers, addressAt)[lane]),
          root(lanesAt<uint64_t>(warp.registers, rootAt)[lane]),
          reach(warp.machine.memory.reach(warp, root)) {}

    /// Reads or writes, as the site says. False outside the array.
    bool move(uint64_t from, uint32_t bytes, Piece& piece) const {
        const LaneAccess access{warp, reach, site, bytes};
        const AccessKind kind = warp.machine.program.sites[site].kind;
        if (!access.admits(lane, address + from, root)) {
            return false;
        }
        const auto offset = static_cast<uint32_t>(address + from - reach.address);
        const uint64_t slot = access.slot(lane, offset);
        const bool writes = kind == AccessKind::Write;
        if (reach.draft != nullptr && writes) {
            reach.draft->store(access, lane, offset, piece.bytes.data(), piece.states.data());
            return true;
        }
        if (reach.draft != nullptr) {
            reach.draft->load(access, lane, offset, piece.bytes.data(), piece.states.data());
            return true;
        }
        if (reach.shadow != nullptr) {
            reach.shadow->prepare(kind, 1U << std::countr_zero(bytes | offset), reach.array->bytes);
            access.check(lane, offset, writes ? piece.bytes.data() : nullptr);
        }
        if (reach.tracked != nullptr) {
            reach.footprint(kind, site).mark(offset, bytes);
        }
        if (reach.array->readMarks != nullptr) {
            ReadMarker{*reach.array, warp.machine.draft}.mark(offset, bytes);
        }
        const auto exchange = [&](uint8_t* memory, uint8_t* held) {
            std::memcpy(writes ? memory : held, writes ? held : memory, bytes);
        };
        exchange(reach.data + slot, piece.bytes.data());
        if (reach.states != nullptr) {
            exchange(reach.states + slot, piece.states.data());
        }
        if (writes && warp.machine.origin == nullptr) {
            reach.array->storeSite = static_cast<int32_t>(site);
        }
        if (warp.block.watched) {
            access.observe(lane, offset);
        }
        return true;
    }

private:
    Warp& warp;
    uint32_t lane;
    uint32_t site;
    uint64_t address;
    uint64_t root;
    Reach reach;
};

}  // namespace

const Op* ops::copy(Warp& warp, const Op* op) {
    if (warp.block.metered) {
        warp.machine.meter->bulkAccess(warp, *op, op->site + 1, 2);
        warp.machine.meter->bulkAccess(warp, *op, op->site, 0);
    }
    // All lanes read before any writes, as they do with plain values.
    std::vector<Piece> pieces;
    pieces.reserve(size_t{4} * lanesPerWarp);
    const uint64_t* lengths = lanesAt<uint64_t>(warp.registers, op->in[4]);
    std::array<uint64_t, lanesPerWarp> read{};
    const uint32_t width = warp.machine.program.sites[op->site].alignment;
    eachLane(warp.active, [&](uint32_t lane) {
        const End source(warp, lane, op->site + 1, op->in[2], op->in[3]);
        bool inside = true;
        for (uint64_t& done = read[lane]; done < lengths[lane] && inside; done += width) {
            inside = source.move(done, std::min<uint64_t>(width, lengths[lane] - done),
                                 pieces.emplace_back(0));
        }
    });
    size_t first = 0;
    eachLane(warp.active, [&](uint32_t lane) {
        const End target(warp, lane, op->site, op->in[0], op->in[1]);
        bool inside = true;
        for (uint64_t done = 0; done < lengths[lane] && inside; done += width) {
            Piece piece = done < read[lane] ? pieces[first + done / width] : Piece(0);
            inside = target.move(done, std::min<uint64_t>(width, lengths[lane] - done), piece);
        }
        first += read[lane] / width;
    });
    ++warp.machine.changes;
    return op + 1;
}

const Op* ops::fill(Warp& warp, const Op* op) {
    if (warp.block.metered) {
        warp.machine.meter->bulkAccess(warp, *op, op->site, 0);
    }
    const uint32_t width = warp.machine.program.sites[op->site].alignment;
    eachLane(warp.active, [&](uint32_t lane) {
        const End target(warp, lane, op->site, op->in[0], op->in[1]);
        const uint64_t length = lanesAt<uint64_t>(warp.registers, op->in[4])[lane];
        Piece piece(lanesAt<uint32_t>(warp.registers, op->in[2])[lane]);
        for (uint64_t done = 0;
             done < length && target.move(done, std::min<uint64_t>(width, length - done), piece);
             done += width) {
        }
    });
    ++warp.machine.changes;
    return op + 1;
}

const Op* ops::forget(Warp& warp, const Op* op) {
    const LocalArray& array = warp.machine.program.localArrays[op->immediate];
    eachLane(warp.active, [&](uint32_t lane) {
        const uint64_t slot =
            uint64_t{lane} * warp.machine.stackBytes + warp.frame->stackBase + array.frameOffset;
        std::memset(warp.stack.data() + slot, 0, array.bytes);
        std::memset(warp.stack.states() + slot, 0, array.bytes);
    });
    return op + 1;
}

}  // namespace warplens
