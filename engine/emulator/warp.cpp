#include "engine/emulator/warp.h"

#include "engine/emulator/exchanges.h"
#include "engine/emulator/machine.h"
#include "engine/emulator/tracer.h"

#include <llvm/ADT/Hashing.h>
#include <llvm/Support/xxhash.h>

#include <algorithm>

namespace warplens {
namespace {

const Op* noHorizon() {
    return reinterpret_cast<const Op*>(UINTPTR_MAX);
}

}  // namespace

Warp::Warp(Machine& owner, Block& home, uint32_t number)
    : stack(uint64_t{owner.stackBytes} * lanesPerWarp, Storage::Start::Unset, Touching::Sparse),
      machine(owner), block(home), index(number) {
    kernelRegisters = newRegisters(*machine.kernel.routine);
}

Pages Warp::newRegisters(const Routine& routine) {
    Pages file = zeroedPages(routine.registerBytes);
    uint8_t* const running = std::exchange(registers, file.get());
    const bool wasWhole = std::exchange(whole, true);
    for (const Op& op : routine.prologue) {
        op.run(*this, &op);
    }
    registers = running;
    whole = wasWhole;
    return file;
}

uint8_t* Warp::registersOf(const Frame& of) {
    if (of.depth == 0) {
        return kernelRegisters.get();
    }
    Pages& file = calleeRegisters[{of.routine, of.depth}];
    if (file == nullptr) {
        file = newRegisters(*of.routine);
    }
    return file.get();
}

uint64_t Warp::stateHash() const {
    const auto hashOf = [](const Pages& file, const Routine& routine) {
        return llvm::xxh3_64bits(llvm::ArrayRef(file.get(), routine.registerBytes));
    };
    uint64_t hash = llvm::hash_combine(hashOf(kernelRegisters, *machine.kernel.routine), resumeAt);
    for (const auto& [owner, file] : calleeRegisters) {
        hash = llvm::hash_combine(hash, hashOf(file, *owner.first));
    }
    // A sum, since their order means nothing.
    for (const Group& group : parked) {
        hash += llvm::hash_combine(group.op, group.lanes, group.frame, group.state);
    }
    return hash;
}

ThreadRef Warp::thread(uint32_t lane) const {
    return {block.linear, index * lanesPerWarp + lane};
}

void Warp::restart() {
    const uint64_t threads = machine.launch.shape.block.count() - uint64_t{index} * lanesPerWarp;
    population = live = threads >= lanesPerWarp ? ~0U : (1U << threads) - 1;
    firstNumber = threadNumber(block.linear, index * lanesPerWarp);
    moment = {machine.floor, block.start, block.start, block.start};
    patience = Machine::fullPatience;
    idleSpells = 0;
    runnable = true;
    resumeAt = nullptr;
    parked.clear();
    park({machine.kernel.routine->body.data(), live, &machine.kernelFrame});
}

void Warp::run() {
    const Op* op = resumeAt != nullptr ? std::exchange(resumeAt, nullptr) : next();
    if (block.traced) [[unlikely]] {
        machine.tracer->run(*this, op);
        return;
    }
    while (op != nullptr) {
        op = op->run(*this, op);
    }
}

void Warp::park(const Group& group) {
    if (machine.order != Order::Lockstep) {
        eachLane(group.lanes, [&](uint32_t lane) {
            parked.push_back({group.op, 1U << lane, group.frame, group.state});
        });
        return;
    }
    for (Group& other : parked) {
        if (other.op == group.op && other.frame == group.frame && other.state == group.state) {
            other.lanes |= group.lanes;
            return;
        }
    }
    parked.push_back(group);
}

void Warp::wake(Group::State state, int skip) {
    for (size_t place = parked.size(); place-- > 0;) {
        if (const Group group = parked[place]; group.state == state) {
            parked[place] = parked.back();
            parked.pop_back();
            park({group.op + skip, group.lanes, group.frame});
            runnable = true;
        }
    }
}

Group* Warp::chooseReady() {
    const auto precedes = [&](const Group& a, const Group& b) {
        if (machine.order == Order::Lockstep) {
            return a.frame->depth != b.frame->depth ? a.frame->depth > b.frame->depth : a.op < b.op;
        }
        return (a.lanes < b.lanes) == (machine.order == Order::Threads);
    };
    Group* chosen = nullptr;
    uint64_t candidates = 0;
    for (Group& group : parked) {
        if (group.state != Group::State::Ready) {
            continue;
        }
        ++candidates;
        if (chosen == nullptr ||
            (machine.order == Order::Random ? machine.random() % candidates == 0
                                            : precedes(group, *chosen))) {
            chosen = &group;
        }
    }
    return chosen;
}

const Op* Warp::next() {
    Group* chosen = chooseReady();
    if (chosen == nullptr) {
        const auto any = [&](Group::State state) {
            return std::ranges::find(parked, state, &Group::state) != parked.end();
        };
        const bool slept = any(Group::State::Asleep);
        if (any(Group::State::AtExchange) && completeExchange(*this, !slept)) {
            return next();
        }
        runnable = false;
        if (slept) {
            wake(Group::State::Asleep, 0);
        }
        return nullptr;
    }
    const Group group = *chosen;
    *chosen = parked.back();
    parked.pop_back();
    active = group.lanes;
    whole = active == live;
    frame = group.frame;
    registers = registersOf(*frame);
    horizon = noHorizon();
    if (machine.order == Order::Lockstep) {
        for (const Group& other : parked) {
            if (other.state == Group::State::Ready && other.frame == frame) {
                horizon = std::min(horizon, other.op);
            }
        }
    }
    return group.op;
}

}  // namespace warplens
