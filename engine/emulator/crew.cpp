#include "engine/emulator/crew.h"

#include "engine/sandbox/usage.h"

#include <future>

namespace warplens {
namespace {

using namespace std::chrono_literals;

constexpr uint64_t never = UINT64_MAX;
constexpr unsigned mostWorkers = 32;
/// How long a launch runs alone first, and how much of it must be left.
constexpr auto trialTime = 2ms;
constexpr auto worthSharing = 30ms;
/// Each worker's share of a round. The first rounds show whether it pays.
constexpr auto firstShare = 1ms;
constexpr auto longestShare = 16ms;
constexpr uint32_t mostSlowRounds = 3;

/// Whether all that a block does to the world outside it can go into a draft.
bool canBeDrafted(const LaunchPlan& plan) {
    const Kernel& kernel = plan.kernel;
    return plan.order == Order::Lockstep &&
           (plan.observer == nullptr || plan.observer->letsBlocksRunAhead()) &&
           plan.clock == nullptr && plan.hold == nullptr && !plan.program.countsLines &&
           !plan.keepsFootprints && !kernel.hasFences && !kernel.ordersFinely &&
           !kernel.routine->makesCalls && !kernel.routine->polls;
}

}  // namespace

class Crew::Worker : Surroundings {
public:
    Worker(const Machine& launched, const std::atomic<bool>& calledOff)
        : isCalledOff(calledOff), machine(planFor(launched), launched.allocations, unheard, *this) {
    }

    void draft(uint64_t linear, BlockDraft& result) {
        try {
            machine.draftBlock(block, linear, result);
        } catch (...) {  // NOLINT(bugprone-empty-catch): in its turn the block will meet it again
        }
    }

private:
    static LaunchPlan planFor(const Machine& launched) {
        LaunchPlan plan = launched;
        plan.meter = nullptr;
        plan.observer = nullptr;
        plan.origin = &launched;
        return plan;
    }
    void print(std::string_view /*text*/) override { throw NeedsItsTurn(); }
    [[nodiscard]] bool canReach(int device, int owner) const override {
        return machine.origin->surroundings.canReach(device, owner);
    }
    void poll(uint64_t /*blocksDone*/, Place /*place*/) override {
        if (isCalledOff) {
            throw NeedsItsTurn();
        }
    }
    bool awaitOthers() override { return false; }
    void used(const Array& /*array*/, const Site& /*site*/, ByteRanges /*ranges*/) override {}

    const std::atomic<bool>& isCalledOff;
    Findings unheard;
    Machine machine;
    Block block;
};

Crew::Crew(Machine& launched) : machine(launched) {
    if (!canBeDrafted(machine)) {
        nextLook = never;
    } else if (machine.observer != nullptr) {
        const std::vector<uint64_t> watched = machine.observer->watchedBlocks();
        watchedEnd = watched.empty() ? 0 : watched.back() + 1;
        nextLook += watchedEnd;
    }
}

Crew::~Crew() = default;

void Crew::draft(uint64_t first, std::span<BlockDraft> drafts) {
    std::atomic<size_t> next = 0;
    std::vector<std::future<void>> shares;
    try {
        for (const auto& worker : workers) {
            shares.push_back(std::async(std::launch::async, [&] {
                for (size_t place = next++; place < drafts.size(); place = next++) {
                    worker->draft(first + place, drafts[place]);
                    if (!drafts[place].isComplete) {
                        next = drafts.size();
                    }
                }
            }));
        }
        for (const std::future<void>& share : shares) {
            while (share.wait_for(longestShare) == std::future_status::timeout) {
                machine.poll(machine.kernel.place);
            }
        }
    } catch (const std::system_error&) {
        // No more threads are to be had. The blocks that are left run in their turns.
        isCalledOff = true;
    } catch (...) {
        isCalledOff = true;
        throw;
    }
}

void Crew::runAhead(uint64_t& done) {
    if (done <= watchedEnd) {
        start = Clock::now();
    }
    if (done < nextLook) {
        return;
    }
    const uint64_t count = machine.launch.shape.grid.count();
    const Seconds spent = Clock::now() - start;
    nextLook = spent < trialTime ? 2 * done - watchedEnd : never;
    const Seconds pace = spent / (done - watchedEnd);
    const unsigned cores = spent < trialTime ? 1 : std::min(availableProcessors(), mostWorkers);
    if (cores == 1 || pace * (count - done) < worthSharing) {
        return;
    }
    while (workers.size() < cores) {
        workers.push_back(std::make_unique<Worker>(machine, isCalledOff));
    }
    Block block;
    Seconds share = firstShare;
    for (uint32_t slowRounds = 0; done < count && slowRounds < mostSlowRounds;) {
        const Clock::time_point begun = Clock::now();
        const auto each = static_cast<uint64_t>(share / pace) + 1;
        std::vector<BlockDraft> drafts(std::min(each * cores, count - done));
        draft(done, drafts);
        const Seconds drafting = Clock::now() - begun;
        for (const BlockDraft& drafted : drafts) {
            if (!drafted.isComplete || !drafted.holds()) {
                return;
            }
            machine.start(block, done);
            drafted.commit(block);
            ++done;
            machine.poll(machine.kernel.place);
        }
        // The pace of the first blocks can be far too slow. The workers' own time is a second
        // estimate, less their logging, which costs at least as much as committing does.
        const Seconds total = Clock::now() - begun;
        const bool paid =
            total < pace * drafts.size() && total < drafting * cores - 2 * (total - drafting);
        slowRounds = paid ? 0 : slowRounds + 1;
        share = paid ? std::min<Seconds>(2 * share, longestShare) : share;
    }
}

}  // namespace warplens
