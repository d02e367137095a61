// Records a stretch of steps, with what each touches and changes of the elements that are drawn.
#pragma once

#include "engine/model/strides.h"
#include "engine/picture/array_reader.h"
#include "engine/steps/inquiry.h"

namespace warplens {

class TraceRecorder : public Inquiry {
public:
    TraceRecorder(const Request& asked, StepClock& steps);

    void bound(const Array& array) override;
    [[nodiscard]] bool watches(uint64_t block) const override {
        return clock.placeOf(block).has_value();
    }
    void touched(const Touch& touch, const uint8_t* value) override;
    void flagged(const Touch& touch, Mark mark) override;
    void blockEnded(uint64_t block, std::span<const Array* const> sharedArrays,
                    int32_t floor) override;
    void stepEnded(const Step& step) override;
    Reply answer() override { return std::move(trace); }

private:
    struct Mirror {
        /// Empty while the launch does not have it.
        std::optional<Array> array;
        Flags flags;
        TracedState state;
        /// The slots that the step under way has touched.
        std::vector<uint32_t> touched;
    };

    [[nodiscard]] bool isRecording() const { return clock.now() > request.afterStep && !isFull; }
    /// The array's place in the request.
    std::optional<uint32_t> attach(const Array& array, uint64_t block);
    /// Brings the mirror up to date: all of it, or what was touched.
    void refresh(uint32_t place, bool wholly, bool notesChanges);
    void refreshSlot(uint32_t place, uint32_t slot, bool notesChanges);
    void begin();

    Trace trace;
    std::vector<Mirror> mirrors;
    std::map<std::pair<uint32_t, uint64_t>, uint32_t> places;
    WarpStates warps;
    /// The global arrays that the launch has not come upon yet.
    size_t unbound = 0;
    bool isFull = false;
};

}  // namespace warplens
