// Counts a launch's steps and notes its landmarks, or finds the end of one stride.
#pragma once

#include "engine/steps/inquiry.h"

namespace warplens {

class StepFinder : public Inquiry {
public:
    StepFinder(const Request& asked, StepClock& steps, const Findings& found)
        : Inquiry(asked, steps), findings(found), findingsSeen(found.size()) {}

    [[nodiscard]] bool watches(uint64_t /*block*/) const override { return false; }
    void stepEnded(const Step& step) override;
    Reply answer() override { return std::move(result); }

private:
    void seek(const Seek& wanted, const Step& step);
    void noteFindings();

    const Findings& findings;
    size_t findingsSeen;
    Steps result;
};

}  // namespace warplens
