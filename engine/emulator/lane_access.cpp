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

bool LaneAccess::findRace(uint32_t lane, uint32_t offset, uint64_t cell, const void* stored) const {
    using Slot = Shadow::Slot;
    Machine& machine = warp.machine;
    const AccessKind kind = machine.program.sites[site].kind;
    const Shadow& shadow = *reach.shadow;
    // Readers first: a race between two stores may be harmless, and must not hide one that is not.
    for (const Slot which :
         {Slot::Reader, Slot::FarReader, Slot::Updater, Slot::FarUpdater, Slot::Writer}) {
        if (!Shadow::opposes(kind, which) || !shadow.has(which)) {
            continue;
        }
        const auto record = shadow.get<int32_t>(which, cell);
        const int32_t apart =
            separation<int32_t>(record, warp.firstNumber + static_cast<int32_t>(lane), moment());
        const bool haveMet = apart == 1 && warp.met != nullptr &&
                             record.when < (*warp.met)[lane][record.who % lanesPerWarp];
        if (apart == 0 || haveMet) {
            continue;
        }
        const uint64_t start = cell * shadow.cellBytes();
        Race race{touch(lane, static_cast<int64_t>(start)),
                  touch(lane, static_cast<int64_t>(start))};
        race.earlier.site = record.site;
        race.earlier.thread = {(warp.block.linear & ~uint64_t{blockNumberMask}) |
                                   record.who >> threadBits,
                               static_cast<uint32_t>(record.who) % (1U << threadBits)};
        race.sameValue = which == Slot::Writer && stored != nullptr &&
                         std::memcmp(reach.data + offset, stored, bytes) == 0;
        machine.checks.race(race);
        return true;
    }
    return false;
}

void LaneAccess::check(uint32_t lane, uint32_t offset, const void* stored) const {
    const Site& details = warp.machine.program.sites[site];
    if (Shadow* shadow = reach.shadow) {
        bool raced = false;
        for (uint64_t cell = shadow->cellAt(offset); cell <= shadow->cellAt(offset + bytes - 1);
             ++cell) {
            raced = raced || findRace(lane, offset, cell, stored);
            shadow->remember<int32_t>(details.kind, cell,
                                      warp.firstNumber + static_cast<int32_t>(lane),
                                      static_cast<int32_t>(site), moment());
        }
    }
    if (details.kind != AccessKind::Write && !details.copies && reach.states != nullptr &&
        std::memchr(reach.states + slot(lane, offset), 0, bytes) != nullptr) {
        warp.machine.checks.unsetRead(touch(lane, offset));
    }
}

void LaneAccess::observe(uint32_t lane, uint32_t offset) const {
    warp.machine.observer->touched(touch(lane, offset), reach.data + slot(lane, offset));
}

}  // namespace warplens
