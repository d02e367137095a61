#include "engine/steps/inquiry.h"

#include "engine/steps/history_recorder.h"
#include "engine/steps/origins.h"
#include "engine/steps/rounds.h"
#include "engine/steps/step_finder.h"
#include "engine/steps/trace_recorder.h"

namespace warplens {

bool countsSteps(const Request& request) {
    return !request.onGpu && !request.steppedBlocks.empty();
}

std::unique_ptr<Inquiry> makeInquiry(const Request& request, StepClock& clock,
                                     const Findings& findings) {
    switch (request.purpose) {
    case Purpose::Steps:
    case Purpose::Seek:
        return std::make_unique<StepFinder>(request, clock, findings);
    case Purpose::Trace:
        return std::make_unique<TraceRecorder>(request, clock);
    case Purpose::History:
        return std::make_unique<HistoryRecorder>(request, clock);
    case Purpose::Origins:
        return std::make_unique<OriginsRecorder>(request, clock);
    case Purpose::Rounds:
        return std::make_unique<RoundsRecorder>(request, clock);
    default:
        return nullptr;
    }
}

}  // namespace warplens
