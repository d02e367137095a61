// Lists what all blocks of a launch do to one element.
#pragma once

#include "engine/steps/inquiry.h"

namespace warplens {

class HistoryRecorder : public Inquiry {
public:
    HistoryRecorder(const Request& asked, StepClock& steps);

    void bound(const Array& array) override;
    [[nodiscard]] bool watches(uint64_t block) const override;
    void touched(const Touch& touch, const uint8_t* value) override;
    void flagged(const Touch& touch, Mark mark) override;
    Reply answer() override { return std::move(history); }

private:
    [[nodiscard]] bool meets(const Touch& touch) const;

    History history;
    bool isShared = false;
    /// What the checks said of the access that is about to be told.
    uint8_t flags = 0;
    std::map<ThreadRef, uint64_t> writes;
};

}  // namespace warplens
