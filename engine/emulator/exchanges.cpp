#include "engine/emulator/exchanges.h"

#include "engine/emulator/lanes.h"
#include "engine/emulator/machine.h"
#include "engine/emulator/ordering_ops.h"
#include "engine/emulator/tracer.h"

#include <algorithm>

namespace warplens {
namespace {

using Words32 = std::array<uint32_t, lanesPerWarp>;

/// The operands of the lanes that have come.
struct Meeting {
    Exchange kind;
    LaneMask present = 0;
    Words32 masks{};
    Words32 values{};
    Words32 sources{};
    Words32 clamps{};

    void join(uint8_t* registers, const Op& op, LaneMask lanes) {
        present |= lanes;
        const std::array targets{&masks, &values, &sources, &clamps};
        for (size_t operand = 0; operand < targets.size(); ++operand) {
            const uint32_t* from = lanesAt<uint32_t>(registers, op.in[operand]);
            if (lanes == ~0U) {
                std::memcpy(targets[operand], from, sizeof(Words32));
            } else {
                eachLane(lanes, [&](uint32_t lane) { (*targets[operand])[lane] = from[lane]; });
            }
        }
    }
    /// The live lanes that `lanes` wait for in vain.
    [[nodiscard]] LaneMask missing(LaneMask lanes, LaneMask live) const {
        LaneMask wanted = 0;
        eachLane(lanes, [&](uint32_t lane) { wanted |= masks[lane]; });
        return wanted & live & ~present;
    }
    /// Nothing where it lies beyond the lane's segment.
    [[nodiscard]] std::optional<uint32_t> sourceOf(uint32_t lane) const;
    [[nodiscard]] uint32_t shuffled(uint32_t lane) const;
    [[nodiscard]] uint32_t combined(uint32_t lane) const;
};

std::optional<uint32_t> Meeting::sourceOf(uint32_t lane) const {
    const auto offset = static_cast<int32_t>(sources[lane] & 31);
    const auto segment = static_cast<int32_t>(clamps[lane] >> 8 & 31);
    const auto self = static_cast<int32_t>(lane);
    const int32_t bound = (self & segment) | (static_cast<int32_t>(clamps[lane] & 31) & ~segment);
    int32_t source = (self & segment) | (offset & ~segment);
    if (kind == Exchange::ShuffleUp) {
        source = self - offset;
    } else if (kind == Exchange::ShuffleDown) {
        source = self + offset;
    } else if (kind == Exchange::ShuffleXor) {
        source = self ^ offset;
    }
    const bool inRange = kind == Exchange::ShuffleUp ? source >= bound : source <= bound;
    return inRange ? std::optional<uint32_t>(source) : std::nullopt;
}

uint32_t Meeting::shuffled(uint32_t lane) const {
    const uint32_t source = sourceOf(lane).value_or(lane);
    return (present >> source & 1) != 0 ? values[source] : 0;
}

uint32_t Meeting::combined(uint32_t lane) const {
    const LaneMask members = (masks[lane] & present) | 1U << lane;
    const auto which = [&](auto holds) {
        LaneMask lanes = 0;
        eachLane(members,
                 [&](uint32_t other) { lanes |= LaneMask{holds(values[other])} << other; });
        return lanes;
    };
    const auto folded = [&](auto combine) {
        uint32_t result = values[lane];
        eachLane(members & ~(1U << lane),
                 [&](uint32_t other) { result = combine(result, values[other]); });
        return result;
    };
    const auto isTrue = [](uint32_t value) { return value != 0; };
    switch (kind) {
    case Exchange::All:
        return static_cast<uint32_t>(which(isTrue) == members);
    case Exchange::Any:
        return static_cast<uint32_t>(which(isTrue) != 0);
    case Exchange::Uniform:
        return static_cast<uint32_t>(which(isTrue) == 0 || which(isTrue) == members);
    case Exchange::Ballot:
        return which(isTrue);
    case Exchange::MatchAny:
        return which([&](uint32_t value) { return value == values[lane]; });
    case Exchange::Add:
        return folded(std::plus());
    case Exchange::Min:
        return folded([](int32_t a, int32_t b) { return std::min(a, b); });
    case Exchange::Max:
        return folded([](int32_t a, int32_t b) { return std::max(a, b); });
    case Exchange::UnsignedMin:
        return folded(std::ranges::min);
    case Exchange::UnsignedMax:
        return folded(std::ranges::max);
    case Exchange::And:
        return folded(std::bit_and());
    case Exchange::Or:
        return folded(std::bit_or());
    case Exchange::Xor:
        return folded(std::bit_xor());
    default:
        return shuffled(lane);
    }
}

void deliver(Warp& warp, const Meeting& meeting, uint8_t* registers, const Op& op, LaneMask lanes) {
    auto* out = lanesAt<uint32_t>(registers, op.out);
    const bool shuffles =
        meeting.kind >= Exchange::ShuffleIndex && meeting.kind <= Exchange::ShuffleXor;
    eachLane(lanes, [&](uint32_t lane) {
        if ((meeting.masks[lane] >> lane & 1) == 0) {
            warp.machine.checks.callerNotInMask(warp.at(lane, op), meeting.masks[lane]);
        }
        if (shuffles) {
            out[lane] = meeting.shuffled(lane);
        } else if (meeting.kind != Exchange::Sync) {
            out[lane] = meeting.combined(lane);
        }
    });
    ValueFlow* flow = warp.block.traced ? warp.machine.tracer->flowOf(warp) : nullptr;
    if (flow != nullptr && op.out != 0) {
        eachLane(lanes, [&](uint32_t lane) {
            const LaneMask sources =
                shuffles ? 1U << meeting.sourceOf(lane).value_or(lane) : meeting.masks[lane];
            flow->deliver(warp, registers + op.out, lane, sources & meeting.present);
        });
    }
}

void orderEachMask(Warp& warp, const Meeting& meeting, LaneMask lanes) {
    while (meeting.kind == Exchange::Sync && lanes != 0) {
        const uint32_t lane = std::countr_zero(lanes);
        // Lanes that have left the kernel count as having come.
        const LaneMask members = (meeting.masks[lane] & (lanes | ~warp.live)) | 1U << lane;
        orderLanes(warp, members);
        lanes &= ~members;
    }
}

bool isAt(const Group& group, Exchange kind) {
    return group.state == Group::State::AtExchange &&
           static_cast<Exchange>(group.op->immediate) == kind;
}

Meeting gather(Warp& warp, Exchange kind) {
    Meeting meeting{kind};
    for (const Group& group : warp.parked) {
        if (isAt(group, kind)) {
            meeting.join(warp.registersOf(*group.frame), *group.op, group.lanes);
        }
    }
    return meeting;
}

void release(Warp& warp, const Meeting& meeting, LaneMask lanes) {
    for (Group group : std::exchange(warp.parked, {})) {
        if (const LaneMask going = isAt(group, meeting.kind) ? group.lanes & lanes : 0) {
            deliver(warp, meeting, warp.registersOf(*group.frame), *group.op, going);
            warp.park({group.op + 1, going, group.frame});
            group.lanes &= ~going;
        }
        if (group.lanes != 0) {
            warp.park(group);
        }
    }
    orderEachMask(warp, meeting, lanes);
}

}  // namespace

const Op* ops::exchange(Warp& warp, const Op* op) {
    Meeting meeting{static_cast<Exchange>(op->immediate)};
    meeting.join(warp.registers, *op, warp.active);
    if (!warp.whole && meeting.missing(warp.active, warp.live) != 0) {
        warp.park(op, warp.active, Group::State::AtExchange);
        return warp.next();
    }
    deliver(warp, meeting, warp.registers, *op, warp.active);
    orderEachMask(warp, meeting, warp.active);
    return op + 1;
}

const Op* ops::shuffleIsInRange(Warp& warp, const Op* op) {
    Meeting meeting{static_cast<Exchange>(op->immediate)};
    meeting.join(warp.registers, *op, ~0U);
    return produce(warp, op,
                   [&](uint32_t lane) -> uint32_t { return meeting.sourceOf(lane) ? 1 : 0; });
}

bool completeExchange(Warp& warp, bool lastChance) {
    const Group* stuck = nullptr;
    for (const Group& group : warp.parked) {
        if (group.state != Group::State::AtExchange) {
            continue;
        }
        const Meeting meeting = gather(warp, static_cast<Exchange>(group.op->immediate));
        LaneMask complete = 0;
        eachLane(meeting.present, [&](uint32_t lane) {
            // A partner that waits with another mask has not come to this meeting.
            bool allCame = meeting.missing(1U << lane, warp.live) == 0;
            eachLane(meeting.masks[lane] & meeting.present, [&](uint32_t other) {
                allCame = allCame && meeting.masks[other] == meeting.masks[lane];
            });
            complete |= LaneMask{allCame} << lane;
        });
        if (complete != 0) {
            release(warp, meeting, complete);
            return true;
        }
        stuck = stuck != nullptr ? stuck : &group;
    }
    if (!lastChance || stuck == nullptr) {
        return false;
    }
    const Meeting meeting = gather(warp, static_cast<Exchange>(stuck->op->immediate));
    eachLane(stuck->lanes, [&](uint32_t lane) {
        if (const LaneMask absent = meeting.missing(1U << lane, warp.live)) {
            warp.machine.checks.laneNeverArrives(warp.at(lane, *stuck->op),
                                                 warp.thread(std::countr_zero(absent)),
                                                 meeting.masks[lane]);
        }
    });
    release(warp, meeting, meeting.present);
    return true;
}

}  // namespace warplens
