#include "engine/emulator/tracer.h"

#include "engine/emulator/control_ops.h"
#include "engine/emulator/lanes.h"
#include "engine/emulator/machine.h"
#include "engine/emulator/memory_ops.h"
#include "engine/emulator/ordering_ops.h"

#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/IntrinsicInst.h>

namespace warplens {
namespace {

StepClock::Standing standingOf(const Warp& warp) {
    StepClock::Standing standing{warp.block.linear, warp.index, warp.live};
    for (const Group& group : warp.parked) {
        standing.waiting |= group.state == Group::State::AtBarrier ? group.lanes : 0;
    }
    return standing;
}

/// The innermost line of `file` that leads to the instruction.
uint32_t lineIn(const std::string& file, const llvm::Instruction& instruction) {
    for (const llvm::DILocation* location = instruction.getDebugLoc(); location != nullptr;
         location = location->getInlinedAt()) {
        if (location->getLine() != 0 && location->getFilename() == file) {
            return location->getLine();
        }
    }
    return 0;
}

}  // namespace

Tracer::Tracer(Machine& owner) : machine(owner), hold(owner.hold) {
    const StepClock* clock = machine.clock;
    if (Labels* labels =
            clock != nullptr && clock->listener != nullptr ? clock->listener->labels() : nullptr) {
        flow.emplace(*labels);
    }
    const Shape& shape = machine.launch.shape;
    const auto exists = [&](ThreadRef thread) {
        return thread.block < shape.grid.count() && thread.thread < shape.block.count();
    };
    if (hold != nullptr && !(exists(hold->held) && exists(hold->other))) {
        hold = nullptr;
    }
}

bool Tracer::traces(uint64_t block) const {
    return (machine.clock != nullptr && machine.clock->placeOf(block)) ||
           (flow && flow->follows(block)) || (hold != nullptr && hold->held.block == block);
}

ValueFlow* Tracer::flowOf(const Warp& warp) {
    return flow && flow->follows(warp.block.linear) ? &*flow : nullptr;
}

Tracer::SiteFacts Tracer::factsOf(const Op& op) {
    // Site 0 stands for none. These three only borrow that of something else.
    static const Handler checkProgress = ops::checkProgress();
    if (op.site == 0 || op.run == ops::signal || op.run == ops::loopHead ||
        op.run == checkProgress) {
        return {};
    }
    sites.resize(std::max<size_t>(sites.size(), op.site + 1));
    SiteFacts& facts = sites[op.site];
    if (!facts.isKnown) {
        const Site& site = machine.program.sites[op.site];
        // A variable's value is told at whichever instruction comes next.
        const bool accesses =
            site.variableScope == nullptr && !site.isMissing &&
            llvm::isa<llvm::LoadInst, llvm::StoreInst, llvm::AtomicRMWInst, llvm::AtomicCmpXchgInst,
                      llvm::MemIntrinsic>(site.instruction);
        const std::string& source = machine.program.userFiles.front();
        facts = {true, accesses,
                 site.place.file == source || site.place.line == 0
                     ? site.place.line
                     : lineIn(source, *site.instruction)};
    }
    return facts;
}

void Tracer::run(Warp& warp, const Op* op) {
    StepClock* clock = machine.clock;
    const bool isStepped = clock != nullptr && clock->placeOf(warp.block.linear);
    ValueFlow* values = flowOf(warp);
    while (op != nullptr) {
        const SiteFacts facts = factsOf(*op);
        if (facts.accesses && hold != nullptr && holdsBack(warp, *op)) {
            op = warp.next();
            continue;
        }
        if (isStepped && (facts.line != 0 || facts.accesses || op->run == ops::barrier)) {
            clock->runs(standingOf(warp), warp.active, facts.line, machine.program.sites[op->site]);
        } else if (clock != nullptr && op->run == ops::loopHead) {
            clock->loops(warp.block.linear, warp.index, warp.active);
        }
        op = values != nullptr ? values->run(warp, op, facts.accesses) : op->run(warp, op);
    }
    if (isStepped) {
        clock->rests(standingOf(warp));
    }
}

bool Tracer::otherCanGoOn(const Block& block) const {
    if (hold->other.block != block.linear) {
        return true;
    }
    const StepClock::Standing other = standingOf(block.warps[hold->other.thread / lanesPerWarp]);
    return ((other.live & ~other.waiting) >> hold->other.thread % lanesPerWarp & 1) != 0;
}

bool Tracer::holdsBack(Warp& warp, const Op& op) {
    const uint32_t lane = hold->held.thread % lanesPerWarp;
    const LaneMask held = warp.active & 1U << lane;
    if (held == 0 || warp.thread(lane) != hold->held || !otherCanGoOn(warp.block)) {
        return false;
    }
    const Site& site = machine.program.sites[op.site];
    const auto operand = [&](size_t place) {
        return lanesAt<uint64_t>(warp.registers, op.in.at(place))[lane];
    };
    const bool isBulk = op.run == ops::copy || op.run == ops::fill;
    const auto bytes = static_cast<int64_t>(isBulk ? operand(4) : site.alignment);
    const auto meets = [&](size_t address) {
        const Reach reach = machine.memory.reach(warp, operand(address + 1));
        const auto offset = static_cast<int64_t>(operand(address) - reach.address);
        const Array* array = reach.array;
        return array != nullptr && array->space != Space::Local && !array->hidden &&
               array->id == hold->element.array && array->indexAt(offset) <= hold->element.index &&
               hold->element.index <= array->indexAt(offset + bytes - 1);
    };
    const bool waits = ((site.kind != AccessKind::Read || !hold->onlyWrites) && meets(0)) ||
                       (op.run == ops::copy && !hold->onlyWrites && meets(2));
    if (!waits) {
        return false;
    }
    isHolding = true;
    warp.block.sleeper = warp.at(lane, op);
    ++warp.block.sleeps;
    warp.park(&op, held, Group::State::Asleep);
    if (warp.active != held) {
        warp.park(&op, warp.active & ~held);
    }
    return true;
}

void Tracer::blockEnded(uint64_t block) {
    if (hold != nullptr && hold->other.block == block) {
        letGo();
    }
    if (machine.clock != nullptr) {
        machine.clock->endsBlock(block);
    }
}

bool Tracer::letGo() {
    hold = nullptr;
    return std::exchange(isHolding, false);
}

}  // namespace warplens
