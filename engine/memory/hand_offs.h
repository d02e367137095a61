// The order that fences and atomics give within one launch. A thread publishes what it has fenced
// with an atomic; another observes that with an atomic, and takes it in with a fence of its own.
#pragma once

#include "engine/memory/race_rule.h"
#include "engine/model/coordinates.h"

#include <array>
#include <deque>
#include <unordered_map>
#include <vector>

namespace warplens {

enum class Scope : uint8_t { Block, Device };

/// Some lanes of one warp; `first` is the thread in lane 0.
struct WarpLanes {
    ThreadRef first;
    uint32_t mask = 0;
};

class HandOffs {
public:
    /// `moment.now` is later than all their accesses. Throws Incomplete where memory runs out.
    void fence(WarpLanes lanes, Scope scope, const Moment& moment);
    /// The thread is ordered after these lanes' accesses from before `time`, and will pass it on.
    void learn(ThreadRef thread, WarpLanes lanes, int32_t time);
    /// `address` is the atomic's or the volatile access's; a shared one has the block's scope.
    void publish(ThreadRef thread, uint64_t address, Scope scope);
    void observe(ThreadRef thread, uint64_t address, Scope scope);
    void meet(WarpLanes lanes);
    /// It also stands in for the observer's fence, as the usual last-block reduction has it.
    void barrier(uint64_t block);
    void endBlock(uint64_t block) { blocks.erase(block); }

    /// Whether the recorded access is ordered before what the thread does now. A volatile access
    /// reads no cache, and so needs no fence after the observation.
    bool orders(const Record<int32_t>& record, ThreadRef thread, bool isVolatile);

private:
    /// A set of past accesses: those that it covers itself, and those of its parts. Sets share
    /// their parts, so passing one on costs nothing, and only an apparent race searches them.
    struct Past {
        std::array<Past*, 2> parts{};
        /// No access in the set is as late as this.
        int32_t now = 0;
        int32_t firstNumber = 0;
        uint32_t lanes = 0;
        int32_t warpSync = 0;
        int32_t barrier = 0;
        /// It has accesses of other blocks than that of `firstNumber`.
        bool isMixed = false;
        /// The last access searched for, and whether the set has it.
        bool answer = false;
        uint64_t asked = 0;
    };

    /// Observed, and not yet taken in. A spinning thread sees one place again and again.
    struct Seen {
        uint64_t address = 0;
        Past* latest = nullptr;
        Past* earlier = nullptr;
    };

    /// The arrays go by Scope.
    struct Thread {
        Past* known = nullptr;
        std::array<Past*, 2> fenced{};
        std::array<Seen, 2> seen{};
    };

    struct Block {
        std::vector<Thread> threads;
        /// What a thread that has done nothing since the last barrier starts from.
        Thread common;
        std::unordered_map<uint64_t, Past*> published;
    };

    Thread& stateOf(ThreadRef thread);
    Past* add(const Past& past);
    Past* join(Past* one, Past* other);
    void takeIn(Thread& thread, Scope scope);
    void merge(Thread& all, Thread& one);
    bool contains(Past* past, const Record<int32_t>& record);

    std::deque<Past> pasts;
    std::unordered_map<uint64_t, Block> blocks;
    std::unordered_map<uint64_t, Past*> published;
    std::vector<Past*> path;
};

}  // namespace warplens
