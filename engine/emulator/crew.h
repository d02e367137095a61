// Runs the blocks of a long launch on every core, ahead of their turns. Each leaves a draft, which
// is committed in the blocks' order, so results and findings are those of one core.
#pragma once

#include "engine/emulator/block_draft.h"
#include "engine/emulator/machine.h"

#include <atomic>
#include <chrono>

namespace warplens {

class Crew {
public:
    explicit Crew(Machine& launched);
    ~Crew();

    /// Called between blocks, with all before `done` over. Runs as many of the next as it can
    /// while that is quicker, and counts them into `done`.
    void runAhead(uint64_t& done);

private:
    using Clock = std::chrono::steady_clock;
    using Seconds = std::chrono::duration<double>;
    class Worker;

    void draft(uint64_t first, std::span<BlockDraft> drafts);

    Machine& machine;
    Clock::time_point start = Clock::now();
    /// The blocks before this one run in their turns, and are too slow to go by.
    uint64_t watchedEnd = 0;
    /// The number of blocks at which the launch's pace is next looked at.
    uint64_t nextLook = 2;
    std::vector<std::unique_ptr<Worker>> workers;
    std::atomic<bool> isCalledOff = false;
};

}  // namespace warplens
