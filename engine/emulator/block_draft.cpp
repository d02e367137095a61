#include "engine/emulator/block_draft.h"

#include "engine/emulator/machine.h"

namespace warplens {
namespace {

constexpr size_t mostAccesses = size_t{1} << 16;

uint32_t maskFor(uint32_t first, uint32_t bytes) {
    return ((1U << bytes) - 1) << first;
}

Moment shifted(const Moment& moment, int32_t by) {
    return {0, moment.barrier + by, moment.warpSync + by, moment.now + by};
}

}  // namespace

BlockDraft::Contents BlockDraft::contentsOf(const Array& array, uint32_t offset) {
    Contents contents;
    const size_t bytes = std::min<uint64_t>(lineBytes, array.bytes - offset);
    std::memcpy(contents.values.data(), array.storage->data() + offset, bytes);
    contents.states.fill(Storage::isSet);
    if (const uint8_t* states = array.storage->states()) {
        std::memcpy(contents.states.data(), states + offset, bytes);
    }
    return contents;
}

BlockDraft::Line& BlockDraft::enter(const LaneAccess& access, uint32_t lane, uint32_t offset) {
    const Warp& warp = access.warp;
    if (offset % lineBytes + access.bytes > lineBytes || accesses.size() == mostAccesses ||
        warp.met != nullptr) {
        throw NeedsItsTurn();
    }
    accesses.push_back(
        {access.reach.address, offset, access.site, static_cast<uint16_t>(warp.thread(lane).thread),
         static_cast<uint16_t>(access.bytes), shifted(warp.moment, -warp.block.start)});
    const uint32_t start = offset / lineBytes * lineBytes;
    const auto [entry, isNew] = lines.try_emplace(access.reach.address + start);
    if (isNew) {
        const Contents found = contentsOf(*access.reach.array, start);
        entry->second = {access.reach.array, start, 0, 0, found, found};
    }
    return entry->second;
}

void BlockDraft::load(const LaneAccess& access, uint32_t lane, uint32_t offset, void* value,
                      uint8_t* states) {
    Line& line = enter(access, lane, offset);
    const uint32_t first = offset % lineBytes;
    line.relied |= maskFor(first, access.bytes) & ~line.stored;
    std::memcpy(value, &line.own.values[first], access.bytes);
    if (states != nullptr) {
        std::memcpy(states, &line.own.states[first], access.bytes);
    }
}

void BlockDraft::store(const LaneAccess& access, uint32_t lane, uint32_t offset, const void* value,
                       const uint8_t* states) {
    Line& line = enter(access, lane, offset);
    Contents& stored = accesses.back().stored;
    std::memcpy(stored.values.data(), value, access.bytes);
    stored.states.fill(Storage::isSet);
    if (states != nullptr) {
        std::memcpy(stored.states.data(), states, access.bytes);
    }
    const uint32_t first = offset % lineBytes;
    line.stored |= maskFor(first, access.bytes);
    std::memcpy(&line.own.values[first], stored.values.data(), access.bytes);
    std::memcpy(&line.own.states[first], stored.states.data(), access.bytes);
}

bool BlockDraft::holds() const {
    return std::ranges::all_of(lines, [](const auto& entry) {
        const Line& line = entry.second;
        const Contents now = line.relied == 0 ? Contents() : contentsOf(*line.array, line.offset);
        bool isSame = true;
        eachLane(line.relied, [&](uint32_t byte) {
            isSame &= now.values[byte] == line.found.values[byte] &&
                      now.states[byte] == line.found.states[byte];
        });
        return isSame;
    });
}

void BlockDraft::mark(const Array& array, uint32_t offset, uint32_t bytes) {
    constexpr size_t mostMarked = size_t{1} << 20;
    if (Marked* last = marked.empty() ? nullptr : &marked.back();
        last != nullptr && last->array == &array && offset >= last->offset &&
        offset - last->offset <= last->bytes) {
        last->bytes = std::max(last->bytes, offset - last->offset + bytes);
        return;
    }
    if (marked.size() == mostMarked) {
        throw NeedsItsTurn();
    }
    marked.push_back({&array, offset, bytes});
}

void BlockDraft::commit(Block& block) const {
    for (const Marked& read : marked) {
        read.array->preparedMarks().mark(read.offset, read.bytes);
    }
    Machine& machine = block.warps.front().machine;
    for (int32_t tick = 0; tick < ticks; ++tick) {
        machine.tick();
    }
    for (const Access& access : accesses) {
        Warp& warp = block.warps[access.thread / lanesPerWarp];
        warp.moment = shifted(access.moment, block.start);
        const Reach reach = machine.memory.reach(warp, access.address);
        const AccessKind kind = machine.program.sites[access.site].kind;
        const bool writes = kind == AccessKind::Write;
        reach.shadow->prepare(kind, 1U << std::countr_zero(access.bytes | access.offset),
                              reach.array->bytes);
        LaneAccess{warp, reach, access.site, access.bytes}.check(
            access.thread % lanesPerWarp, access.offset,
            writes ? access.stored.values.data() : nullptr);
        if (!writes) {
            continue;
        }
        reach.array->storeSite = static_cast<int32_t>(access.site);
        std::memcpy(reach.data + access.offset, access.stored.values.data(), access.bytes);
        if (reach.states != nullptr) {
            std::memcpy(reach.states + access.offset, access.stored.states.data(), access.bytes);
        }
    }
}

}  // namespace warplens
