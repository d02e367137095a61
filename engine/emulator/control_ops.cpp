#include "engine/emulator/control_ops.h"

#include "engine/checks/launch_limits.h"
#include "engine/emulator/lanes.h"
#include "engine/emulator/machine.h"
#include "engine/emulator/meter.h"
#include "engine/emulator/tracer.h"

namespace warplens {
namespace {

/// A loop that does not poll is taken to wait only after this many spells of full patience.
constexpr uint32_t spellsBeforeSleep = 256;

[[gnu::always_inline]] inline const Op* goTo(Warp& warp, const Op* target) {
    if (target < warp.horizon) {
        return target;
    }
    warp.park(target, warp.active);
    return warp.next();
}

[[gnu::always_inline]] inline const Op* branchOn(Warp& warp, const Op* op) {
    const LaneMask taken = maskOf(readLanes<int32_t>(warp, op->in[0]) > 0) & warp.active;
    if (warp.block.metered) [[unlikely]] {
        warp.machine.meter->branch(warp, *op, taken);
    }
    if (taken == warp.active) {
        return goTo(warp, op->taken);
    }
    if (taken == 0) {
        return goTo(warp, op->otherwise);
    }
    warp.park(op->taken, taken);
    warp.park(op->otherwise, warp.active & ~taken);
    return warp.next();
}

[[gnu::always_inline]] inline const Op* expectProgress(Warp& warp, const Op* op) {
    if (const LaneMask stuck = maskOf(readLanes<int32_t>(warp, op->in[0]) == 0) & warp.active) {
        warp.machine.hang(warp.at(std::countr_zero(stuck), *op), Stall::NoProgress);
    }
    return op + 1;
}

void copyLanes(const Warp& warp, const Registers& sources, uint8_t* to, const Registers& targets,
               LaneMask lanes) {
    const uint8_t* from = warp.registers;
    ValueFlow* flow = warp.block.traced ? warp.machine.tracer->flowOf(warp) : nullptr;
    for (size_t place = 0; place < std::min(sources.size(), targets.size()); ++place) {
        if (sources[place].wide == targets[place].wide) {
            const size_t size = targets[place].wide ? 8 : 4;
            eachLane(lanes, [&](uint32_t lane) {
                std::memcpy(to + targets[place].at + lane * size,
                            from + sources[place].at + lane * size, size);
            });
            if (flow != nullptr) {
                flow->move(from + sources[place].at, to + targets[place].at, lanes);
            }
        }
    }
}

template <typename T> [[gnu::always_inline]] inline const Op* fillLanes(Warp& warp, const Op* op) {
    const auto value = static_cast<T>(op->immediate);
    return produce(warp, op, [=](uint32_t) { return value; });
}

template <typename T> const Op* readArgument(Warp& warp, const Op* op) {
    T value = 0;
    std::memcpy(&value, &warp.machine.arguments[static_cast<uint32_t>(op->immediate)],
                op->immediate >> 32);
    return produce(warp, op, [=](uint32_t) { return value; });
}

template <uint32_t (*Value)(const Warp&, uint32_t)>
[[gnu::always_inline]] inline const Op* readSpecial(Warp& warp, const Op* op) {
    return produce(warp, op, [&](uint32_t lane) { return Value(warp, lane); });
}

using SpecialRegisters = std::map<std::string, ops::SpecialRegister, std::less<>>;

template <uint32_t (*Value)(const Warp&, uint32_t)>
void addSpecial(SpecialRegisters& table, const std::string& name, bool sameInEveryBlock = true) {
    table[name] = {fastest<readSpecial<Value>>(), sameInEveryBlock};
}

template <uint32_t Dim3::* Axis> void addAxis(SpecialRegisters& table, const std::string& axis) {
    addSpecial<[](const Warp& warp, uint32_t lane) {
        return warp.machine.launch.shape.block.position(warp.index * lanesPerWarp + lane).*Axis;
    }>(table, "tid" + axis);
    addSpecial<[](const Warp& warp, uint32_t) { return warp.machine.launch.shape.block.*Axis; }>(
        table, "ntid" + axis);
    addSpecial<[](const Warp& warp, uint32_t) { return warp.block.position.*Axis; }>(
        table, "ctaid" + axis, false);
    addSpecial<[](const Warp& warp, uint32_t) { return warp.machine.launch.shape.grid.*Axis; }>(
        table, "nctaid" + axis);
}

/// Time goes on as it is looked at, so that runs repeat and timed waits end.
template <typename T> const Op* readClock(Warp& warp, const Op* op) {
    warp.machine.checks.expectTurn();
    const auto now = static_cast<T>(warp.machine.changes += 1000);
    return produce(warp, op, [=](uint32_t) { return now; });
}

}  // namespace

const Op* ops::jump(Warp& warp, const Op* op) {
    return goTo(warp, op->taken);
}

Handler ops::branch() {
    return fastest<branchOn>();
}

Handler ops::checkProgress() {
    return fastest<expectProgress>();
}

const Op* ops::loopHead(Warp& warp, const Op* op) {
    warp.patience -= static_cast<int32_t>(op->immediate);
    if (warp.patience > 0) [[likely]] {
        return op + 1;
    }
    Machine& machine = warp.machine;
    warp.patience = Machine::fullPatience;
    machine.poll(machine.program.sites[op->site].place);
    const bool idle = std::exchange(warp.changesSeen, machine.changes) == machine.changes;
    if ((idle && op->immediate == pollingRound) || ++warp.idleSpells == spellsBeforeSleep) {
        warp.idleSpells = 0;
        warp.block.sleeper = warp.at(std::countr_zero(warp.active), *op);
        ++warp.block.sleeps;
        warp.park(op + 1, warp.active, Group::State::Asleep);
        return warp.next();
    }
    return op + 1;
}

const Op* ops::takeTurns(Warp& warp, const Op* op) {
    if (warp.machine.order == Order::Lockstep) {
        return warp.pause(op + 1);
    }
    if (warp.machine.order == Order::Random) {
        warp.park(op + 1, warp.active);
        return nullptr;
    }
    return op + 1;
}

const Op* ops::barrier(Warp& warp, const Op* op) {
    warp.park(op, warp.active, Group::State::AtBarrier);
    return warp.next();
}

void countBarrierVotes(Block& block) {
    uint32_t voters = 0;
    uint32_t inFavour = 0;
    const auto eachVoter = [&](auto visit) {
        for (Warp& warp : block.warps) {
            for (const Group& group : warp.parked) {
                if (static_cast<BarrierVote>(group.op->immediate) != BarrierVote::None) {
                    uint8_t* registers = warp.registersOf(*group.frame);
                    eachLane(group.lanes,
                             [&](uint32_t lane) { visit(*group.op, registers, lane); });
                }
            }
        }
    };
    eachVoter([&](const Op& op, uint8_t* registers, uint32_t lane) {
        ++voters;
        inFavour += static_cast<uint32_t>(lanesAt<uint32_t>(registers, op.in[0])[lane] != 0);
    });
    const std::array<uint32_t, 4> results{0, inFavour, static_cast<uint32_t>(inFavour == voters),
                                          static_cast<uint32_t>(inFavour != 0)};
    eachVoter([&](const Op& op, uint8_t* registers, uint32_t lane) {
        lanesAt<uint32_t>(registers, op.out)[lane] = results.at(op.immediate);
    });
}

const Op* ops::call(Warp& warp, const Op* op) {
    Machine& machine = warp.machine;
    const Lanes<uint64_t> targets = readLanes<uint64_t>(warp, op->in[0]);
    machine.poll(machine.program.sites[op->site].place);
    for (LaneMask left = warp.active; left != 0;) {
        const uint32_t lane = std::countr_zero(left);
        const LaneMask lanes = maskOf(targets == targets[lane]) & left;
        const Routine* callee = machine.program.routineAt(targets[lane]);
        if (callee == nullptr) {
            machine.memory.fault(warp.at(lane, *op), targets[lane]);
        }
        const Frame& frame = machine.enter(*warp.frame, *op, *callee);
        copyLanes(warp, warp.frame->routine->lists[op->immediate], warp.registersOf(frame),
                  callee->lists[0], lanes);
        warp.park({callee->body.data(), lanes, &frame});
        left &= ~lanes;
    }
    return warp.next();
}

const Op* ops::leave(Warp& warp, const Op* op) {
    const Frame& frame = *warp.frame;
    if (frame.caller == nullptr) {
        warp.live &= ~warp.active;
    } else {
        copyLanes(warp, frame.routine->lists[op->immediate], warp.registersOf(*frame.caller),
                  frame.caller->routine->lists[frame.call->immediate + 1], warp.active);
        warp.park({frame.call + 1, warp.active, frame.caller});
    }
    return warp.next();
}

const Op* ops::unsupported(Warp& warp, const Op* op) {
    warp.machine.refuse(*op, warp.machine.program.sites[op->site].name);
}

Handler ops::constant(bool wide) {
    return wide ? fastest<fillLanes<uint64_t>>() : fastest<fillLanes<uint32_t>>();
}

Handler ops::argument(bool wide) {
    return wide ? readArgument<uint64_t> : readArgument<uint32_t>;
}

const Op* ops::localAddress(Warp& warp, const Op* op) {
    const uint64_t address =
        windows::address(windows::Kind::Local, op->immediate, warp.frame->stackBase);
    return produce(warp, op, [=](uint32_t) { return address; });
}

ops::SpecialRegister ops::specialRegister(std::string_view name) {
    static const SpecialRegisters table = [] {
        SpecialRegisters all;
        addAxis<&Dim3::x>(all, ".x");
        addAxis<&Dim3::y>(all, ".y");
        addAxis<&Dim3::z>(all, ".z");
        addSpecial<[](const Warp&, uint32_t) { return lanesPerWarp; }>(all, "warpsize");
        addSpecial<[](const Warp&, uint32_t lane) { return lane; }>(all, "laneid");
        addSpecial<[](const Warp& warp, uint32_t) { return warp.index; }>(all, "warpid");
        addSpecial<[](const Warp&, uint32_t lane) { return 1U << lane; }>(all, "lanemask.eq");
        addSpecial<[](const Warp&, uint32_t lane) { return (1U << lane) - 1; }>(all, "lanemask.lt");
        addSpecial<[](const Warp&, uint32_t lane) { return (2U << lane) - 1; }>(all, "lanemask.le");
        addSpecial<[](const Warp&, uint32_t lane) { return -2U << lane; }>(all, "lanemask.gt");
        addSpecial<[](const Warp&, uint32_t lane) { return -1U << lane; }>(all, "lanemask.ge");
        addSpecial<[](const Warp& warp, uint32_t) { return warp.active; }>(all, "activemask",
                                                                           false);
        addSpecial<[](const Warp&, uint32_t) { return limits::warpsPerMultiprocessor; }>(all,
                                                                                         "nwarpid");
        addSpecial<[](const Warp&, uint32_t) { return limits::multiprocessors; }>(all, "nsmid");
        addSpecial<[](const Warp& warp, uint32_t) -> uint32_t {
            return warp.block.linear % limits::multiprocessors;
        }>(all, "smid", false);
        addSpecial<[](const Warp& warp, uint32_t) -> uint32_t {
            return warp.machine.launch.shape.sharedBytes;
        }>(all, "dynamic_smem_size");
        // The lifted code asks of these two only whether they are both 0.
        addSpecial<[](const Warp& warp, uint32_t) -> uint32_t {
            return warp.machine.isCooperative ? 1 : 0;
        }>(all, "envreg2");
        addSpecial<[](const Warp&, uint32_t) { return 0U; }>(all, "envreg1");
        all["clock"] = {readClock<uint32_t>};
        all["clock64"] = all["globaltimer"] = {readClock<uint64_t>};
        return all;
    }();
    const auto found = table.find(name);
    return found == table.end() ? SpecialRegister{} : found->second;
}

}  // namespace warplens
