// Runs one launch. Blocks run one after another, unless one waits for a later one; the warps of a
// block take turns.
#pragma once

#include "engine/checks/kernel_checks.h"
#include "engine/emulator/launch_memory.h"

#include "engine/memory/crowd.h"

#include <random>
#include <unordered_set>

namespace warplens {

class BlockDraft;
class Meter;
class StepClock;
class Tracer;

/// Thrown where hardware would stop the kernel, after the finding is made.
struct Fault {
    enum class Kind : uint8_t { IllegalAddress, Misaligned, Trap, Assertion };
    Kind kind;
};

/// What a launch needs of the runtime above it.
class Surroundings {
public:
    virtual ~Surroundings() = default;
    virtual void print(std::string_view text) = 0;
    [[nodiscard]] virtual bool canReach(int device, int owner) const = 0;
    /// Called often. Throws Incomplete to end the run.
    virtual void poll(uint64_t blocksDone, Place place) = 0;
    /// The launch can only wait. True once the host or another stream may have changed memory.
    virtual bool awaitOthers() = 0;
    /// At the end of a launch that keeps footprints.
    virtual void used(const Array& array, const Site& site, ByteRanges ranges) = 0;
};

struct LaunchPlan {
    Program& program;
    const Kernel& kernel;
    const LaunchContext& launch;
    std::span<uint8_t> arguments;
    int device = 0;
    Order order = Order::Lockstep;
    uint64_t seed = 0;
    Observer* observer = nullptr;
    bool keepsFootprints = false;
    bool isCooperative = false;
    Meter* meter = nullptr;
    StepClock* clock = nullptr;
    const Hold* hold = nullptr;
    /// For a machine that runs blocks ahead of their turns: the launch's own.
    const Machine* origin = nullptr;
};

/// The state of a running block, used again for later ones.
struct Block {
    uint64_t linear = 0;
    Dim3 position;
    int32_t start = 0;
    bool watched = false;
    bool traced = false;
    bool metered = false;
    /// How often its lanes have seemed to wait in a loop, and the latest that did.
    uint64_t sleeps = 0;
    Touch sleeper;
    std::deque<Warp> warps;
    /// By place in Program::sharedArrays, once touched.
    std::vector<std::unique_ptr<SharedArray>> shared;
};

class Machine : public LaunchPlan {
public:
    static constexpr int32_t fullPatience = 4096;

    Machine(const LaunchPlan& plan, Allocations& memoryOfAll, Findings& findings,
            Surroundings& runtime);
    ~Machine();

    /// Throws Fault or Incomplete. Another device gives the `body` that runs the blocks, and takes
    /// those that it wants checked or observed here through the three steps below.
    void run(const std::function<void(Machine&)>& body = &Machine::runBlocks);
    void start(Block& block, uint64_t linear);
    void releaseBarrier(Block& block);
    void finish(const Block& block);
    /// On a machine that has an origin.
    void draftBlock(Block& block, uint64_t linear, BlockDraft& result);
    int32_t tick() { return origin == nullptr ? allocations.tick() : ++ownClock; }

    /// Throws Incomplete where the stack is full.
    const Frame& enter(const Frame& caller, const Op& call, const Routine& callee);
    /// Ends the run: `what` is not there yet.
    [[noreturn]] void refuse(const Op& op, std::string_view what) const;
    /// Makes the finding, and ends the run.
    [[noreturn]] void hang(const Touch& stuck, Stall stall);
    void poll(Place place) { surroundings.poll(blocksDone, place); }

    Allocations& allocations;
    Surroundings& surroundings;
    KernelChecks checks;
    LaunchMemory memory;
    HandOffs handOffs;
    Crowd crowd;
    std::mt19937_64 random;
    Frame kernelFrame;
    uint32_t stackBytes;
    /// The launch's first moment.
    int32_t floor = 0;
    /// Grows whenever memory may have changed, so that waiting can be told from working.
    uint64_t changes = 0;
    /// Null where the plan has neither a clock nor a hold.
    std::unique_ptr<Tracer> tracer;
    /// Of the block that is running ahead.
    BlockDraft* draft = nullptr;

private:
    void runBlocks();
    /// False where the block can only wait for others.
    bool advance(Block& block);
    /// All blocks that can run have had a turn, and have changed nothing.
    void watchForDeadlock();
    void passBarrier(Block& block);

    std::map<std::tuple<const Frame*, const Op*, const Routine*>, Frame> frames;
    std::vector<std::unique_ptr<Block>> running;
    uint64_t blocksDone = 0;
    int32_t ownClock = 0;
    /// The states since memory last changed, and how many turns have ended in one of them.
    std::unordered_set<uint64_t> idleStates;
    uint32_t repeatedStates = 0;
};

}  // namespace warplens
