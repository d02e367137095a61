#include "engine/emulator/lane_access.h"

#include "engine/emulator/machine.h"
#include "engine/model/values.h"

namespace warplens {

void LaneAccess::learnType() const {
    const Scalar scalar = warp.machine.program.sites[site].scalar;
    reach.array->type = scalarType(scalar);
}

bool LaneAccess::admits(uint32_t lane, uint64_t address, uint64_t root) const {
    Machine& machine = warp.machine;
    const Touch attempt = touch(lane, static_cast<int64_t>(address - reach.address));
    if (reach.array == nullptr) {
        machine.memory.fault(attempt, root);
    }
    if (address % machine.program.sites[site].alignment != 0) {
        machine.checks.misaligned(attempt);
        throw Fault{Fault::Kind::Misaligned};
    }
    if (!attempt.isOutside()) {
        return true;
    }
    machine.checks.outOfBounds(attempt);
    if (warp.block.watched) {
        machine.observer->touched(attempt, nullptr);
    }
    return false;
}

bool LaneAccess::racesWith(const Record<int32_t>& record, uint32_t lane) const {
    const auto apart =
        separation<int32_t>(record, warp.firstNumber + static_cast<int32_t>(lane), moment());
    if (apart == 0 || (apart == 1 && warp.met != nullptr &&
                       record.when < (*warp.met)[lane][record.who % lanesPerWarp])) {
        return false;
    }
    Machine& machine = warp.machine;
    const Site& own = machine.program.sites[site];
    const Site& other = machine.program.sites[record.site];
    const auto loads = [](const Site& one) {
        return one.kind == AccessKind::Read || one.onlyLoads;
    };
    const auto isAtomic = [&](const Site& one) {
        return one.kind == AccessKind::Atomic && (one.scope == Scope::Device || apart < 3);
    };
    return !(loads(own) && loads(other)) && !(isAtomic(own) && isAtomic(other)) &&
           !(machine.kernel.hasFences &&
             machine.handOffs.orders(record, warp.thread(lane), own.isVolatile));
}

std::optional<Record<int32_t>> LaneAccess::findRival(uint32_t lane, uint64_t cell) const {
    using Slot = Shadow::Slot;
    const Shadow& shadow = *reach.shadow;
    const bool reads = warp.machine.program.sites[site].kind == AccessKind::Read;
    // Readers first: a race between two stores may be harmless, and must not hide one that is not.
    for (const Slot which :
         {Slot::Reader, Slot::FarReader, Slot::Updater, Slot::FarUpdater, Slot::Writer}) {
        if (shadow.has(which) && racesWith(shadow.get<int32_t>(which, cell), lane)) {
            return shadow.get<int32_t>(which, cell);
        }
    }
    const auto start = static_cast<uint32_t>(cell * shadow.cellBytes());
    const bool mayMeetCrowd =
        warp.machine.kernel.ordersFinely && (!reads || shadow.has(Slot::Updater));
    if (const auto* crowd = mayMeetCrowd ? warp.machine.crowd.near(reach.data, start) : nullptr) {
        // Races within a library's own kernel are not reported, and its crowds are long.
        const Sites& sites = warp.machine.program.sites;
        const bool isUsers = sites[site].place.line != 0;
        for (const Crowd::Member& member : *crowd) {
            if (start - member.offset < member.bytes &&
                (isUsers || sites[member.record.site].place.line != 0) &&
                racesWith(member.record, lane)) {
                return member.record;
            }
        }
    }
    return std::nullopt;
}

void LaneAccess::dropEarlier(AccessKind kind, uint64_t cell) const {
    Shadow& shadow = *reach.shadow;
    shadow.forget(Shadow::farSlot(kind), cell);
    const auto start = static_cast<uint32_t>(cell * shadow.cellBytes());
    Machine& machine = warp.machine;
    if (auto* crowd =
            machine.kernel.ordersFinely ? machine.crowd.near(reach.data, start) : nullptr) {
        std::erase_if(*crowd, [&](const Crowd::Member& member) {
            return member.offset == start && member.bytes == shadow.cellBytes() &&
                   machine.program.sites[member.record.site].kind == kind;
        });
    }
}

void LaneAccess::supersedeUpdates(uint32_t offset) const {
    if (const Shadow* shadow = reach.shadow) {
        for (uint64_t cell = shadow->cellAt(offset); cell <= shadow->cellAt(offset + bytes - 1);
             ++cell) {
            dropEarlier(AccessKind::Atomic, cell);
        }
    }
}

void LaneAccess::remember(uint32_t lane, uint32_t offset) const {
    for (uint32_t start = offset; start < offset + bytes; start += reach.shadow->cellBytes()) {
        enter(lane, reach.shadow->cellAt(start));
    }
}

void LaneAccess::enter(uint32_t lane, uint64_t cell) const {
    Shadow& shadow = *reach.shadow;
    const AccessKind kind = warp.machine.program.sites[site].kind;
    const int32_t who = warp.firstNumber + static_cast<int32_t>(lane);
    const auto apart = [&](const Record<int32_t>& record) {
        return separation(record, who, moment());
    };
    if (warp.machine.kernel.ordersFinely && kind != AccessKind::Write) {
        const auto latest = shadow.get<int32_t>(Shadow::latestSlot(kind), cell);
        const auto far = shadow.get<int32_t>(Shadow::farSlot(kind), cell);
        if (const auto dropped = apart(latest) > apart(far) ? far : latest; apart(dropped) != 0) {
            warp.machine.crowd.add(
                reach.data,
                {dropped, static_cast<uint32_t>(cell * shadow.cellBytes()), shadow.cellBytes()},
                [&](const Crowd::Member& member) {
                    return member.record.when < warp.moment.barrier && apart(member.record) == 0;
                });
        }
    }
    shadow.remember<int32_t>(kind, cell, who, static_cast<int32_t>(site), moment());
}

void LaneAccess::check(uint32_t lane, uint32_t offset, const void* stored) const {
    Machine& machine = warp.machine;
    const Site& details = machine.program.sites[site];
    const Shadow* shadow = reach.shadow;
    std::optional<Record<int32_t>> rival;
    for (uint32_t start = offset; shadow != nullptr && start < offset + bytes;
         start += shadow->cellBytes()) {
        const uint64_t cell = shadow->cellAt(start);
        const bool hasRaced = rival.has_value();
        rival = hasRaced ? rival : findRival(lane, cell);
        if (rival && !hasRaced) {
            Race race{touch(lane, start), touch(lane, start)};
            race.earlier.site = rival->site;
            race.earlier.thread = threadOfRecord(rival->who, warp.block.linear);
            race.sameValue = machine.program.sites[rival->site].kind == AccessKind::Write &&
                             stored != nullptr &&
                             std::memcmp(reach.data + offset, stored, bytes) == 0;
            machine.checks.race(race);
        }
        // Under a lock, every later store would else search back to the first holder's read.
        if (!rival && details.kind == AccessKind::Write && machine.kernel.hasFences) {
            dropEarlier(AccessKind::Read, cell);
            dropEarlier(AccessKind::Atomic, cell);
        }
        enter(lane, cell);
    }
    if (details.kind != AccessKind::Write && !details.copies && reach.states != nullptr &&
        std::memchr(reach.states + slot(lane, offset), 0, bytes) != nullptr) {
        warp.machine.checks.unsetRead(touch(lane, offset));
    }
}

bool LaneAccess::isObserved(LaneMask lanes) const {
    return !warp.machine.observer->passesOver(*reach.array, site, touch(0, 0).thread, lanes);
}

void LaneAccess::observe(uint32_t lane, uint32_t offset) const {
    warp.machine.observer->touched(touch(lane, offset), reach.data + slot(lane, offset));
}

}  // namespace warplens
