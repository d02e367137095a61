#include "engine/emulator/machine.h"

#include "engine/emulator/control_ops.h"
#include "engine/emulator/crew.h"
#include "engine/emulator/meter.h"
#include "engine/emulator/tracer.h"
#include "engine/model/incomplete.h"

#include <fmt/format.h>

#include <numeric>

namespace warplens {
namespace {

/// Each thread's room for the frames of calls that were not inlined.
constexpr uint32_t callStackBytes = 16 << 10;
constexpr uint32_t deepestCall = 4096;
/// About what a large GPU holds at once.
constexpr uint64_t mostResidentThreads = uint64_t{1} << 18;

constexpr size_t mostIdleStates = 4096;
/// A loop may wait for another block even though it changes memory.
constexpr uint32_t mostBusySleeps = 8;

/// Visits each of `count` blocks once.
class BlockOrder {
public:
    BlockOrder(uint64_t blocks, Order order, std::mt19937_64& random) : count(blocks) {
        if (order == Order::Reverse) {
            current = step = count - 1;
        } else if (order == Order::Random) {
            current = random() % count;
            for (step = random() % count; std::gcd(step, count) != 1; ++step) {
            }
        }
    }
    /// Only where the blocks come in rising order.
    void skipTo(uint64_t block) { current = block; }
    uint64_t next() { return std::exchange(current, (current + step) % count); }

private:
    uint64_t count;
    uint64_t current = 0;
    uint64_t step = 1;
};

}  // namespace

Machine::Machine(const LaunchPlan& plan, Allocations& memoryOfAll, Findings& findings,
                 Surroundings& runtime)
    : LaunchPlan(plan), allocations(memoryOfAll), surroundings(runtime),
      checks(findings, plan.launch, plan.observer), memory(*this), random(plan.seed),
      kernelFrame{nullptr, nullptr, kernel.routine},
      stackBytes(kernel.routine->stackBytes + (kernel.routine->makesCalls ? callStackBytes : 0)),
      tracer(clock != nullptr || hold != nullptr ? std::make_unique<Tracer>(*this) : nullptr) {
    checks.runsAhead = origin != nullptr;
}

Machine::~Machine() = default;

void Machine::run(const std::function<void(Machine&)>& body) {
    allocations.rewindClock();
    floor = allocations.tick();
    if (observer != nullptr) {
        observer->began(launch);
    }
    // What happened up to a fault or a stop is worth seeing too.
    std::exception_ptr interruption;
    try {
        body(*this);
    } catch (...) {
        interruption = std::current_exception();
    }
    if (clock != nullptr) {
        clock->endsLaunch();
    }
    for (const auto& block : running) {
        finish(*block);
    }
    memory.finish();
    if (interruption) {
        std::rethrow_exception(interruption);
    }
}

void Machine::runBlocks() {
    const uint64_t count = launch.shape.grid.count();
    const uint64_t room = mostResidentThreads / std::max<uint64_t>(launch.shape.block.count(), 64);
    BlockOrder blockOrder(count, order, random);
    std::vector<std::unique_ptr<Block>> spare;
    uint64_t started = 0;
    Crew crew(*this);
    // While all running blocks wait, twice as many are started.
    for (uint64_t wanted = 1; blocksDone < count;) {
        while (running.size() < wanted && started < count) {
            if (spare.empty()) {
                spare.push_back(std::make_unique<Block>());
            }
            running.push_back(std::move(spare.back()));
            spare.pop_back();
            start(*running.back(), blockOrder.next());
            ++started;
        }
        const uint64_t doneBefore = blocksDone;
        const uint64_t changesBefore = changes;
        for (size_t place = 0; place < running.size();) {
            if (!advance(*running[place])) {
                ++place;
                continue;
            }
            if (tracer != nullptr) {
                tracer->blockEnded(running[place]->linear);
            }
            finish(*running[place]);
            spare.push_back(std::move(running[place]));
            running.erase(running.begin() + static_cast<ptrdiff_t>(place));
            ++blocksDone;
            poll(kernel.place);
        }
        if (blocksDone != doneBefore || changes != changesBefore) {
            repeatedStates = 0;
            idleStates = {};
        } else if (started == count || running.size() == room) {
            watchForDeadlock();
        }
        wanted = blocksDone == doneBefore ? std::min(wanted * 2, room)
                                          : std::max<uint64_t>(running.size(), 1);
        if (running.empty() && order == Order::Lockstep) {
            crew.runAhead(blocksDone);
            blockOrder.skipTo(started = blocksDone);
        }
    }
}

void Machine::draftBlock(Block& block, uint64_t linear, BlockDraft& result) {
    draft = &result;
    start(block, linear);
    const uint64_t sleeps = block.sleeps;
    // A block that has slept would have let later ones start.
    result.isComplete = advance(block) && block.sleeps == sleeps;
    result.ticks = ownClock - block.start;
}

void Machine::watchForDeadlock() {
    uint64_t state = 0;
    for (const auto& block : running) {
        for (const Warp& warp : block->warps) {
            state = state * 31 + warp.stateHash();
        }
    }
    if (idleStates.size() == mostIdleStates) {
        idleStates.clear();
    }
    repeatedStates = idleStates.insert(state).second ? 0 : repeatedStates + 1;
    // A random order may pass over a thread for a while.
    if (repeatedStates < (order == Order::Random ? 64U : 2U)) {
        return;
    }
    if (tracer != nullptr && tracer->letGo()) {
        ++changes;
        repeatedStates = 0;
        return;
    }
    if (!surroundings.awaitOthers()) {
        hang(running.front()->sleeper, blocksDone + running.size() < launch.shape.grid.count()
                                           ? Stall::TooManyBlocks
                                           : Stall::Deadlock);
    }
    // Other launches have left race records of their own meanwhile.
    floor = allocations.tick();
    ++changes;
    repeatedStates = 0;
}

void Machine::hang(const Touch& stuck, Stall stall) {
    checks.hang(stuck, stall);
    throw Incomplete(Status::Stopped, fmt::format("{} can never end.", launch.kernel));
}

void Machine::start(Block& block, uint64_t linear) {
    block.linear = linear;
    block.position = launch.shape.grid.position(linear);
    block.start = tick();
    block.watched = observer != nullptr && observer->watches(linear);
    block.traced = tracer != nullptr && tracer->traces(linear);
    block.metered = meter != nullptr && meter->startBlock();
    while (block.warps.size() * lanesPerWarp < launch.shape.block.count()) {
        block.warps.emplace_back(*this, block, block.warps.size());
    }
    for (Warp& warp : block.warps) {
        warp.restart();
    }
    for (const auto& array : block.shared) {
        if (array != nullptr) {
            array->own.forget();
        }
    }
}

bool Machine::advance(Block& block) {
    const size_t count = block.warps.size();
    uint64_t changesAtSleep = changes;
    uint32_t busySleeps = 0;
    if (clock != nullptr) {
        clock->resumes(block.linear, floor, block.start);
    }
    while (true) {
        const uint64_t sleepsBefore = block.sleeps;
        bool anyCanRun = false;
        bool anyAlive = false;
        const size_t shift = order == Order::Random ? random() % count : 0;
        for (size_t turn = 0; turn < count; ++turn) {
            size_t place = order == Order::Reverse ? count - 1 - turn : turn + shift;
            place -= place >= count ? count : 0;
            Warp& warp = block.warps[place];
            if (warp.canRun()) {
                warp.run();
            }
            anyCanRun = anyCanRun || warp.canRun();
            anyAlive = anyAlive || warp.live != 0;
        }
        if (!anyAlive) {
            return true;
        }
        if (!anyCanRun) {
            passBarrier(block);
        }
        if (block.sleeps != sleepsBefore &&
            (std::exchange(changesAtSleep, changes) == changes || ++busySleeps == mostBusySleeps)) {
            return false;
        }
    }
}

void Machine::passBarrier(Block& block) {
    const Group* first = nullptr;
    Touch firstWaiting;
    uint32_t waiting = 0;
    bool diverged = false;
    for (const Warp& warp : block.warps) {
        waiting += std::popcount(warp.live);
        for (const Group& group : warp.parked) {
            if (first == nullptr) {
                first = &group;
                firstWaiting = warp.at(std::countr_zero(group.lanes), *group.op);
            } else if (!diverged && (group.op != first->op || group.frame != first->frame)) {
                diverged = true;
                checks.differentBarriers(firstWaiting,
                                         warp.at(std::countr_zero(group.lanes), *group.op));
            }
        }
    }
    if (first == nullptr) {
        return;
    }
    if (const uint64_t exited = launch.shape.block.count() - waiting; exited != 0 && !diverged) {
        checks.barrierAfterExit(firstWaiting, exited);
    }
    if (static_cast<BarrierVote>(first->op->immediate) != BarrierVote::None) {
        countBarrierVotes(block);
    }
    if (block.traced && clock != nullptr) {
        clock->opensBarrier(block.linear, program.sites[first->op->site].place.line);
    }
    releaseBarrier(block);
}

void Machine::releaseBarrier(Block& block) {
    if (kernel.hasFences) {
        handOffs.barrier(block.linear);
    }
    const int32_t now = tick();
    for (Warp& warp : block.warps) {
        warp.moment.barrier = warp.moment.now = now;
        warp.wake(Group::State::AtBarrier, 1);
    }
}

void Machine::finish(const Block& block) {
    handOffs.endBlock(block.linear);
    if (!block.watched) {
        return;
    }
    std::vector<const Array*> arrays;
    for (const auto& array : block.shared) {
        if (array != nullptr) {
            arrays.push_back(array.get());
        }
    }
    observer->blockEnded(block.linear, arrays, block.start);
}

const Frame& Machine::enter(const Frame& caller, const Op& call, const Routine& callee) {
    const uint32_t base = caller.stackBase + caller.routine->stackBytes;
    if (base + callee.stackBytes > stackBytes || caller.depth == deepestCall) {
        throw Incomplete(
            Status::Stopped,
            fmt::format("The calls on line {} nest {} deep, which fills the thread's stack.",
                        program.sites[call.site].place.line, caller.depth));
    }
    const Frame frame{&caller, &call, &callee, caller.depth + 1, base};
    return frames.try_emplace({&caller, &call, &callee}, frame).first->second;
}

void Machine::refuse(const Op& op, std::string_view what) const {
    const Place own = program.sites[op.site].place;
    throw Incomplete(Status::Unsupported,
                     fmt::format("Line {} uses {}, which warplens does not support.",
                                 own.line != 0 ? own.line : launch.place.line, what));
}

}  // namespace warplens
