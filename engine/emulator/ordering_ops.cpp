#include "engine/emulator/ordering_ops.h"

#include "engine/emulator/lanes.h"
#include "engine/emulator/machine.h"

namespace warplens {

const Op* ops::fence(Warp& warp, const Op* op) {
    HandOffs& handOffs = warp.machine.handOffs;
    warp.moment.now = warp.machine.tick();
    eachLane(warp.met != nullptr ? warp.active : 0, [&](uint32_t lane) {
        std::map<int32_t, LaneMask> byTime;
        for (uint32_t other = 0; other < lanesPerWarp; ++other) {
            byTime[(*warp.met)[lane][other]] |= 1U << other;
        }
        for (auto meeting = byTime.upper_bound(warp.moment.barrier); meeting != byTime.end();
             ++meeting) {
            handOffs.learn(warp.thread(lane), {warp.thread(0), meeting->second}, meeting->first);
        }
    });
    handOffs.fence({warp.thread(0), warp.active}, static_cast<Scope>(op->immediate), warp.moment);
    return op + 1;
}

void passSignal(Warp& warp, uint32_t lane, const Site& site, uint64_t address, bool observes,
                bool stores) {
    const Scope scope =
        windows::kindOf(address) == windows::Kind::Global ? site.scope : Scope::Block;
    if (observes) {
        warp.machine.handOffs.observe(warp.thread(lane), address, scope);
    }
    if (stores) {
        warp.machine.handOffs.publish(warp.thread(lane), address, scope);
    }
}

const Op* ops::signal(Warp& warp, const Op* op) {
    const Site& site = warp.machine.program.sites[op->site];
    eachLane(warp.machine.kernel.hasFences ? warp.active : 0, [&](uint32_t lane) {
        passSignal(warp, lane, site, lanesAt<uint64_t>(warp.registers, op->in[0])[lane],
                   site.observes, lanesAt<uint32_t>(warp.registers, op->in[1])[lane] != 0);
    });
    return op + 1;
}

void orderLanes(Warp& warp, LaneMask members) {
    const int32_t now = warp.moment.now = warp.machine.tick();
    members &= warp.population;
    if (warp.machine.kernel.hasFences) {
        warp.machine.handOffs.meet({warp.thread(0), members});
    }
    if (members == warp.population) {
        warp.moment.warpSync = now;
        return;
    }
    if (warp.met == nullptr) {
        warp.met = std::make_unique<Warp::Meetings>();
    }
    Warp::Meetings::value_type known{};
    eachLane(members, [&](uint32_t lane) {
        std::ranges::transform(known, (*warp.met)[lane], known.begin(), std::ranges::max);
    });
    eachLane(members, [&](uint32_t lane) { known[lane] = now; });
    eachLane(members, [&](uint32_t lane) { (*warp.met)[lane] = known; });
}

}  // namespace warplens
