// What a step is part of, and where a stride through the steps ends.
#pragma once

#include "engine/model/model.h"

#include <map>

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
            if (ends(step, StepEnd::Block)) {
                restate(step.block(), 0);
            }
        }
    }
    /// Taken in this order, they give the same state again.
    [[nodiscard]] std::vector<Step> summary() const {
        std::vector<Step> all;
        for (const auto& [warp, step] : latest) {
            all.emplace_back(step.block(), step.line(), step.warp(), step.lanes(), step.live(),
                             step.waiting(), 0);
        }
        if (!all.empty()) {
            all.push_back(previous);
        }
        return all;
    }
    [[nodiscard]] const Latest& warps() const { return latest; }

private:
    void restate(uint64_t block, uint32_t live) {
        for (auto warp = latest.lower_bound({block, 0});
             warp != latest.end() && warp->first.first == block; ++warp) {
            const Step old = warp->second;
            warp->second = {block, old.line(), old.warp(), old.lanes(), old.live() & live, 0, 0};
        }
    }

    Latest latest;
    Step previous;
};

}  // namespace warplens
