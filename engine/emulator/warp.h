// 32 threads, their registers, and where each of them is. Lanes at one place form a group, and one
// group runs at a time.
#pragma once

#include "engine/emulator/code.h"

#include <bit>

namespace warplens {

class Machine;
struct Block;

/// One bit for each lane.
using LaneMask = uint32_t;

template <typename Visit> [[gnu::always_inline]] inline void eachLane(LaneMask lanes, Visit visit) {
    for (; lanes != 0; lanes &= lanes - 1) {
        visit(static_cast<uint32_t>(std::countr_zero(lanes)));
    }
}

/// A call path. Equal paths share one object.
struct Frame {
    const Frame* caller = nullptr;
    const Op* call = nullptr;
    const Routine* routine = nullptr;
    uint32_t depth = 0;
    uint32_t stackBase = 0;
};

struct Group {
    /// Asleep: it seems to wait in a loop for another thread, so all others go first.
    enum class State : uint8_t { Ready, Asleep, AtBarrier, AtExchange };

    const Op* op = nullptr;
    LaneMask lanes = 0;
    const Frame* frame = nullptr;
    State state = State::Ready;
};

class Warp {
public:
    Warp(Machine& owner, Block& home, uint32_t number);

    /// At the kernel's first operation, for the block's new identity.
    void restart();
    /// Until it has to wait, ends, or lets the others have a turn.
    void run();
    [[nodiscard]] bool canRun() const { return runnable; }

    /// Sets lanes of the running group aside.
    void park(const Op* op, LaneMask lanes, Group::State state = Group::State::Ready) {
        park({op, lanes, frame, state});
    }
    void park(const Group& group);
    /// Picks the group to run, once the running one is parked or gone. Null where there is none.
    const Op* next();
    /// Ends the turn; the running group goes on at `op`.
    const Op* pause(const Op* op) {
        resumeAt = op;
        return nullptr;
    }
    /// Readies the groups in `state`, `skip` operations further on.
    void wake(Group::State state, int skip);

    uint8_t* registersOf(const Frame& of);
    /// Of all that decides what it does next, but for memory.
    [[nodiscard]] uint64_t stateHash() const;
    [[nodiscard]] ThreadRef thread(uint32_t lane) const;
    /// The thread of `lane` at a site that touches no memory.
    [[nodiscard]] Touch at(uint32_t lane, const Op& op) const { return {thread(lane), op.site}; }

    // The running group.
    uint8_t* registers = nullptr;
    LaneMask active = 0;
    /// No other lane is alive, so results need no masking.
    bool whole = true;
    /// The earliest ready group in this frame; going as far means that it is that one's turn.
    const Op* horizon = nullptr;
    const Frame* frame = nullptr;

    /// The lanes that have a thread, and those whose thread has not ended.
    LaneMask population = 0;
    LaneMask live = 0;
    std::vector<Group> parked;
    /// Loop rounds until the next look around.
    int32_t patience = 0;
    uint32_t idleSpells = 0;
    uint64_t changesSeen = 0;

    Moment moment;
    /// Of lane 0, for race records.
    int32_t firstNumber = 0;
    /// met[a][b]: lane b's accesses from before this time are ordered before lane a's.
    using Meetings = std::array<std::array<int32_t, lanesPerWarp>, lanesPerWarp>;
    std::unique_ptr<Meetings> met;
    /// Each lane's local arrays, Machine::stackBytes apart.
    Storage stack;

    Machine& machine;
    Block& block;
    uint32_t index;

private:
    Group* chooseReady();
    Pages newRegisters(const Routine& routine);

    const Op* resumeAt = nullptr;
    bool runnable = false;
    Pages kernelRegisters;
    std::map<std::pair<const Routine*, uint32_t>, Pages> calleeRegisters;
};

}  // namespace warplens
