// A question about the inside of one launch, answered by watching a replay of it.
#pragma once

#include "engine/checks/findings.h"
#include "engine/checks/observer.h"
#include "engine/checks/step_clock.h"

#include <memory>
#include <variant>

namespace warplens {

// NOLINTNEXTLINE(misc-multiple-inheritance): both are interfaces, with empty defaults.
class Inquiry : public Observer, public StepListener {
public:
    using Reply = std::variant<Steps, Trace, History, Origins, Rounds>;

    Inquiry(const Request& asked, StepClock& steps) : request(asked), clock(steps) {
        clock.listener = this;
    }

    void began(const LaunchContext& context) override { launch = &context; }
    /// Once, after the launch; it need not have run.
    virtual Reply answer() = 0;

protected:
    const Request& request;
    StepClock& clock;
    const LaunchContext* launch = nullptr;
};

/// Whether the request's viewed launch runs with a StepClock.
bool countsSteps(const Request& request);

/// Null where the request's purpose is another.
std::unique_ptr<Inquiry> makeInquiry(const Request& request, StepClock& clock,
                                     const Findings& findings);

/// Whether the picture has the array, so that an ElementRef can name its elements.
inline bool isNamed(const Array& array) {
    return !array.hidden && array.space != Space::Local;
}

}  // namespace warplens
