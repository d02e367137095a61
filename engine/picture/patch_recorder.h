// Cuts one region out of an array after a launch, for a window that has zoomed in on it.
#pragma once

#include "engine/checks/observer.h"
#include "engine/picture/array_reader.h"

namespace warplens {

class PatchRecorder : public Observer {
public:
    explicit PatchRecorder(const Request& asked)
        : region(asked.region ? *asked.region : ArrayRegion()) {}

    [[nodiscard]] bool watches(uint64_t /*block*/) const override { return false; }
    [[nodiscard]] bool letsBlocksRunAhead() const override { return true; }

    void flagged(const Touch& touch, Mark mark) override {
        if (touch.array->id == region.array && mark != Mark::Outside) {
            flags.add(*touch.array, touch.element().index, mark);
        }
    }

    void ended(std::span<const Array* const> arrays, int32_t floor) override {
        for (const Array* array : arrays) {
            if (array->id == region.array) {
                patch = ArrayReader(*array, flags, floor).patchOf(region);
            }
        }
    }

    /// It has no elements where the launch has no such array.
    Patch take() { return std::move(patch); }

private:
    ArrayRegion region;
    Flags flags;
    Patch patch;
};

}  // namespace warplens
