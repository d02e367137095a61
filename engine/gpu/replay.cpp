#include "engine/gpu/replay.h"

#include "engine/emulator/lane_access.h"
#include "engine/emulator/ordering_ops.h"
#include "engine/model/incomplete.h"

#include <fmt/format.h>

namespace warplens::gpu {
namespace {

uint32_t laneOf(const Event& event) {
    return event.thread % lanesPerWarp;
}

}  // namespace

Warp& Replay::warpOf(const Event& event) {
    std::unique_ptr<Running>& entry = running[event.block];
    if (entry == nullptr) {
        if (spare.empty()) {
            spare.push_back(std::make_unique<Running>());
        }
        entry = std::move(spare.back());
        spare.pop_back();
        entry->barriers = 1;
        machine.start(entry->block, event.block);
    }
    if (event.what < What::Refused && entry->barriers < event.barriers) {
        entry->barriers = event.barriers;
        machine.releaseBarrier(entry->block);
    }
    Warp& warp = entry->block.warps.at(event.thread / lanesPerWarp);
    warp.active = 1U << laneOf(event);
    return warp;
}

void Replay::access(Warp& warp, const Event& event) {
    const Site& site = machine.program.sites[event.site];
    const uint32_t lane = laneOf(event);
    const Reach reach = machine.memory.reach(warp, event.root);
    if (reach.array == nullptr) {
        return;
    }
    Reach judged = reach;
    judged.states = nullptr;
    const LaneAccess access{warp, judged, event.site, event.bytes};
    if (reach.array->type.name.empty()) {
        access.learnType();
    }
    const Touch touch{warp.thread(lane), event.site, reach.array,
                      static_cast<int64_t>(event.address - reach.address), event.bytes};
    const auto* value = reinterpret_cast<const uint8_t*>(event.value);
    if (event.what >= What::Refused) {
        machine.observer->flagged(touch, event.what == What::Race ? Mark::Race : Mark::ReadUnset);
        return;
    }
    if (touch.isOutside()) {
        if (warp.block.watched && event.what == What::Access) {
            machine.observer->touched(touch, nullptr);
        }
        return;
    }
    const auto offset = static_cast<uint32_t>(touch.offset);
    // An atomic comes once before it happens, to be judged, and once after, with its value.
    const bool hasValue =
        event.what == (site.kind == AccessKind::Atomic ? What::Updated : What::Access);
    if (reach.shadow != nullptr &&
        (traces ? event.what != What::Updated : reach.array->space == Space::Shared)) {
        reach.shadow->prepare(site.kind, 1U << std::countr_zero(offset | event.bytes),
                              reach.array->bytes);
        if (traces) {
            access.check(lane, offset, site.kind == AccessKind::Write ? value : nullptr);
        } else {
            access.remember(lane, offset);
        }
    }
    if (reach.array->readMarks != nullptr) {
        reach.array->preparedMarks().mark(offset, event.bytes);
    }
    if (event.what == What::Observe && site.kind == AccessKind::Atomic) {
        access.supersedeUpdates(offset);
    }
    if (traces && event.what != What::Updated &&
        (site.isVolatile || site.kind == AccessKind::Atomic)) {
        passSignal(warp, lane, site, event.address, event.what == What::Observe,
                   event.what == What::Access && site.kind != AccessKind::Read && !site.onlyLoads);
    }
    if (hasValue && site.kind != AccessKind::Read && reach.laneStride == 0) {
        std::memcpy(reach.data + offset, value, event.bytes);
        if (reach.states != nullptr) {
            std::memset(reach.states + offset, Storage::isSet, event.bytes);
        }
    }
    if (hasValue && warp.block.watched) {
        machine.observer->touched(touch, value);
    }
}

void Replay::follow(const Event& event) {
    Warp& warp = warpOf(event);
    switch (event.what) {
    case What::Fence: {
        const Op fence{.immediate = static_cast<int64_t>(event.value[0])};
        ops::fence(warp, &fence);
        break;
    }
    case What::SyncWarp:
        orderLanes(warp, event.value[0]);
        break;
    case What::Assigned:
        machine.observer->assigned(warp.thread(laneOf(event)), event.site, event.value[0]);
        break;
    case What::BlockEnd:
        machine.finish(warp.block);
        spare.push_back(std::move(running.extract(event.block).mapped()));
        break;
    default:
        access(warp, event);
    }
}

void Replay::endBlocks() {
    for (auto& [number, entry] : running) {
        machine.finish(entry->block);
        spare.push_back(std::move(entry));
    }
    running.clear();
}

std::string_view Replay::textAt(uint64_t address) {
    const Allocation* allocation = machine.allocations.find(address);
    if (allocation == nullptr || allocation->freed ||
        address - allocation->address > allocation->size) {
        return {};
    }
    std::string_view text(reinterpret_cast<const char*>(allocation->storage.data()),
                          allocation->size);
    text.remove_prefix(address - allocation->address);
    return text.substr(0, text.find('\0'));
}

void Replay::tell(const Event& problem, uint32_t count) {
    KernelChecks& checks = machine.checks;
    Warp& warp = warpOf(problem);
    // The observer has heard of it from the log.
    warp.block.watched = false;
    const Reach reach = problem.bytes != 0 ? machine.memory.reach(warp, problem.root) : Reach();
    const LaneAccess access{warp, reach, problem.site, problem.bytes};
    if (reach.array != nullptr && reach.array->type.name.empty()) {
        access.learnType();
    }
    const Touch touch{warp.thread(laneOf(problem)), problem.site, reach.array,
                      static_cast<int64_t>(problem.address - reach.address), problem.bytes};
    const auto low = static_cast<uint32_t>(problem.value[0]);
    checks.repeats = count;
    switch (problem.what) {
    case What::Refused:
        std::ignore = access.admits(laneOf(problem), problem.address,
                                    problem.bytes != 0 ? problem.root : problem.address);
        break;
    case What::UnsetRead:
        checks.unsetRead(touch);
        break;
    case What::Race: {
        Race race{touch, touch, problem.value[1] != 0};
        race.earlier.site = low;
        race.earlier.thread =
            threadOfRecord(static_cast<int32_t>(problem.value[0] >> 32), problem.block);
        checks.race(race);
        break;
    }
    case What::DivisionByZero:
        checks.divisionByZero(touch);
        break;
    case What::OtherBarrier:
        checks.differentBarriers(touch,
                                 {{problem.block, static_cast<uint32_t>(problem.value[1])}, low});
        break;
    case What::BarrierAfterExit:
        checks.barrierAfterExit(touch, low);
        break;
    case What::NeverArrives:
        checks.laneNeverArrives(touch, warp.thread(std::countr_zero(problem.value[1])), low);
        break;
    case What::NotInMask:
        checks.callerNotInMask(touch, low);
        break;
    case What::Assertion:
        checks.assertion(touch, textAt(problem.address));
        throw Fault{problem.address != 0 ? Fault::Kind::Assertion : Fault::Kind::Trap};
    case What::NoProgress:
        machine.hang(touch, Stall::NoProgress);
    case What::Unsupported:
        machine.refuse({.site = problem.site}, machine.program.sites[problem.site].name);
    case What::Exhausted:
        throw Incomplete(Status::Stopped,
                         fmt::format("{} makes more nested calls, barriers or allocations than the "
                                     "checks on a GPU can follow. The emulator has no such limit.",
                                     machine.launch.kernel));
    default:
        break;
    }
}

}  // namespace warplens::gpu
