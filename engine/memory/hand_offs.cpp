#include "engine/memory/hand_offs.h"

#include "engine/model/incomplete.h"

#include <algorithm>
#include <bit>
#include <utility>

namespace warplens {
namespace {

constexpr size_t mostPasts = 40'000'000;

bool shareBlock(int32_t one, int32_t other) {
    return (one ^ other) >> threadBits == 0;
}

template <typename Visit> void eachThread(WarpLanes lanes, Visit visit) {
    for (uint32_t left = lanes.mask; left != 0; left &= left - 1) {
        visit(ThreadRef{lanes.first.block, lanes.first.thread + std::countr_zero(left)});
    }
}

}  // namespace

HandOffs::Thread& HandOffs::stateOf(ThreadRef thread) {
    Block& block = blocks[thread.block];
    if (thread.thread >= block.threads.size()) {
        block.threads.resize(thread.thread + 1, block.common);
    }
    return block.threads[thread.thread];
}

HandOffs::Past* HandOffs::add(const Past& past) {
    if (pasts.size() == mostPasts) {
        throw Incomplete(Status::Stopped, "One launch makes more fences than can be followed.");
    }
    Past& added = pasts.emplace_back(past);
    added.isMixed = std::ranges::any_of(past.parts, [&](const Past* part) {
        return part != nullptr &&
               (part->isMixed || !shareBlock(part->firstNumber, past.firstNumber));
    });
    return &added;
}

HandOffs::Past* HandOffs::join(Past* one, Past* other) {
    const auto includes = [](const Past* whole, const Past* part) {
        return part == nullptr || whole == part ||
               (whole != nullptr && (whole->parts[0] == part || whole->parts[1] == part));
    };
    if (includes(one, other)) {
        return one;
    }
    if (includes(other, one)) {
        return other;
    }
    return add({{other, one}, std::max(one->now, other->now), one->firstNumber});
}

void HandOffs::takeIn(Thread& thread, Scope scope) {
    for (size_t within = 0; within <= static_cast<size_t>(scope); ++within) {
        const Seen seen = std::exchange(thread.seen[within], {});
        thread.known = join(thread.known, join(seen.earlier, seen.latest));
    }
}

void HandOffs::fence(WarpLanes lanes, Scope scope, const Moment& moment) {
    eachThread(lanes, [&](ThreadRef who) {
        Thread& thread = stateOf(who);
        takeIn(thread, scope);
        Past* fenced = add({{thread.known},
                            moment.now,
                            threadNumber(who.block, lanes.first.thread),
                            1U << who.thread % lanesPerWarp,
                            moment.warpSync,
                            moment.barrier});
        for (size_t within = 0; within <= static_cast<size_t>(scope); ++within) {
            thread.fenced[within] = fenced;
        }
    });
}

void HandOffs::learn(ThreadRef thread, WarpLanes lanes, int32_t time) {
    Past*& known = stateOf(thread).known;
    known = join(known,
                 add({{}, time, threadNumber(lanes.first.block, lanes.first.thread), lanes.mask}));
}

void HandOffs::publish(ThreadRef thread, uint64_t address, Scope scope) {
    const auto [inBlock, onDevice] = stateOf(thread).fenced;
    if (inBlock != nullptr) {
        Past*& chain = blocks[thread.block].published[address];
        chain = join(chain, inBlock);
    }
    if (onDevice != nullptr && scope == Scope::Device) {
        Past*& chain = published[address];
        chain = join(chain, onDevice);
    }
}

void HandOffs::observe(ThreadRef thread, uint64_t address, Scope scope) {
    const std::array places{&blocks[thread.block].published, &published};
    for (size_t within = 0; within <= static_cast<size_t>(scope); ++within) {
        if (const auto chain = places[within]->find(address); chain != places[within]->end()) {
            Seen& seen = stateOf(thread).seen[within];
            seen = {address, chain->second,
                    seen.address == address ? seen.earlier : join(seen.earlier, seen.latest)};
        }
    }
}

void HandOffs::merge(Thread& all, Thread& one) {
    takeIn(one, Scope::Device);
    all.known = join(all.known, one.known);
    for (size_t within = 0; within < all.fenced.size(); ++within) {
        all.fenced[within] = join(all.fenced[within], one.fenced[within]);
    }
}

void HandOffs::meet(WarpLanes lanes) {
    Thread all;
    eachThread(lanes, [&](ThreadRef who) { merge(all, stateOf(who)); });
    eachThread(lanes, [&](ThreadRef who) { stateOf(who) = all; });
}

void HandOffs::barrier(uint64_t block) {
    Block& state = blocks[block];
    const Thread before = state.common;
    for (Thread& thread : state.threads) {
        const bool isAsBefore = thread.known == before.known && thread.fenced == before.fenced &&
                                thread.seen[0].latest == nullptr &&
                                thread.seen[1].latest == nullptr;
        if (!isAsBefore) {
            merge(state.common, thread);
        }
    }
    state.threads.clear();
}

bool HandOffs::contains(Past* past, const Record<int32_t>& record) {
    const uint64_t question = static_cast<uint64_t>(record.who) << 32 | record.when;
    const auto isWorthALook = [&](const Past* part) {
        return part != nullptr && part->now > record.when &&
               (part->isMixed || shareBlock(part->firstNumber, record.who)) &&
               (part->asked != question || part->answer);
    };
    const auto covers = [&](const Past& part) {
        const int32_t apart = record.who ^ part.firstNumber;
        const bool inWarp = std::cmp_less(apart, lanesPerWarp);
        return (shareBlock(part.firstNumber, record.who) && record.when < part.barrier) ||
               (inWarp && (record.when < part.warpSync || (part.lanes >> apart & 1) != 0));
    };
    path.assign(static_cast<size_t>(isWorthALook(past)), past);
    while (!path.empty()) {
        Past& part = *path.back();
        if (std::exchange(part.asked, question) != question) {
            part.answer = covers(part);
        }
        if (part.answer) {
            for (Past* whole : path) {
                whole->answer = true;
            }
            return true;
        }
        if (const auto* next = std::ranges::find_if(part.parts, isWorthALook);
            next != part.parts.end()) {
            path.push_back(*next);
        } else {
            path.pop_back();
        }
    }
    return false;
}

bool HandOffs::orders(const Record<int32_t>& record, ThreadRef thread, bool isVolatile) {
    const Thread& state = stateOf(thread);
    return contains(state.known, record) ||
           (isVolatile && std::ranges::any_of(state.seen, [&](const Seen& seen) {
                return contains(seen.latest, record) || contains(seen.earlier, record);
            }));
}

}  // namespace warplens
