// What a step is part of, and where a stride through the steps ends.
#pragma once

#include "engine/model/model.h"

#include <bit>
#include <map>
#include <tuple>

namespace warplens {

inline bool ends(const Step& step, StepEnd what) {
    return (step.ends() & static_cast<uint8_t>(what)) != 0;
}

inline bool takesPart(ThreadRef thread, const Step& step) {
    return step.block() == thread.block && step.warp() == thread.thread / lanesPerWarp &&
           (step.lanes() >> thread.thread % lanesPerWarp & 1) != 0;
}

inline bool endsStride(const Seek& seek, const Step& step) {
    switch (seek.stride) {
    case Stride::Line:
        return true;
    case Stride::Warp:
        return ends(step, StepEnd::Turn);
    case Stride::Barrier:
        return ends(step, StepEnd::Barrier) || ends(step, StepEnd::Block);
    case Stride::Block:
        return ends(step, StepEnd::Block);
    case Stride::Thread:
        return takesPart(seek.thread, step);
    case Stride::SourceLine:
        return step.line() == seek.line;
    }
    return false;
}

/// The latest step of each warp, by block and warp. From these the state of every thread follows.
class WarpStates {
public:
    using Latest = std::map<std::pair<uint64_t, uint32_t>, Step>;

    void take(const Step& step) {
        // The threads are shown waiting at the step that fills the barrier, and go on after it.
        if (ends(previous, StepEnd::Barrier)) {
            restate(previous.block(), ~0U);
        }
        previous = step;
        if (!ends(step, StepEnd::Elsewhere)) {
            latest[{step.block(), step.warp()}] = step;
            if ((step.lanes() & step.waiting()) != 0) {
                arrivals[{step.block(), step.warp(), step.lanes()}] = step;
            }
            if (ends(step, StepEnd::Block)) {
                restate(step.block(), 0);
            }
        }
    }
    /// Taken in this order, they give the same state again.
    [[nodiscard]] std::vector<Step> summary() const {
        std::vector<Step> all;
        const auto add = [&](const auto& steps) {
            for (const auto& [key, step] : steps) {
                all.emplace_back(step.block(), step.line(), step.warp(), step.lanes(), step.live(),
                                 step.waiting(), 0);
            }
        };
        add(arrivals);
        add(latest);
        if (!all.empty()) {
            all.push_back(previous);
        }
        return all;
    }
    [[nodiscard]] const Latest& warps() const { return latest; }
    /// How many of a block's threads wait at the barrier of each line.
    [[nodiscard]] std::map<uint32_t, uint32_t> waitingIn(uint64_t block) const {
        std::map<uint32_t, uint32_t> counts;
        for (const auto& [key, step] : arrivals) {
            if (step.block() == block) {
                counts[step.line()] += std::popcount(step.lanes() & step.waiting());
            }
        }
        return counts;
    }

private:
    void restate(uint64_t block, uint32_t live) {
        arrivals.erase(arrivals.lower_bound({block, 0, 0}),
                       arrivals.upper_bound({block, ~0U, ~0U}));
        for (auto warp = latest.lower_bound({block, 0});
             warp != latest.end() && warp->first.first == block; ++warp) {
            const Step old = warp->second;
            warp->second = {block, old.line(), old.warp(), old.lanes(), old.live() & live, 0, 0};
        }
    }

    Latest latest;
    /// The steps that have brought lanes to a barrier which is still shut, by block, warp and
    /// lanes.
    std::map<std::tuple<uint64_t, uint32_t, uint32_t>, Step> arrivals;
    Step previous;
};

}  // namespace warplens
