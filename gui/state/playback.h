// A stretch of recorded steps, from which the scene at any of them is made without the engine.
#pragma once

#include "engine/model/strides.h"
#include "gui/state/scene.h"

namespace warplens {

class Playback {
public:
    /// The elements that a trace for this scene has to follow.
    static std::vector<TracedArray> tracedArrays(const Scene& scene);
    /// Whether the trace is whole, and answers a request for those elements.
    static bool fits(const Trace& trace, const Scene& scene);

    Playback(std::shared_ptr<const Scene> drawn, Trace recorded);

    /// It has the states after the steps from first() to last(), and all those steps but the first.
    [[nodiscard]] uint64_t first() const { return trace.afterStep; }
    [[nodiscard]] uint64_t last() const { return first() + trace.steps.size(); }
    [[nodiscard]] bool shows(uint64_t number) const {
        return number <= last() && (number > first() || (number == 0 && first() == 0));
    }
    /// Null for a step that it lacks.
    [[nodiscard]] const Step* step(uint64_t number) const;
    std::shared_ptr<const Scene> sceneAt(uint64_t number);
    /// As they are in the scene that was made last.
    [[nodiscard]] const WarpStates& warpStates() const { return warps; }

private:
    void rewind();
    void advance();
    void put(uint32_t place, uint32_t slot, const uint8_t* bytes, uint8_t marks, uint32_t writer,
             uint8_t unsetFields);
    [[nodiscard]] StepState stepState() const;

    std::shared_ptr<const Scene> whole;
    Trace trace;
    std::vector<TracedArray> traced;

    /// The state after `done` of the trace's steps.
    size_t done = 0;
    size_t bytesDone = 0;
    std::vector<ArrayPicture> arrays;
    WarpStates warps;
};

}  // namespace warplens
