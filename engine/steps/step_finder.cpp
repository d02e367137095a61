#include "engine/steps/step_finder.h"

#include "engine/model/strides.h"

#include <algorithm>

namespace warplens {
namespace {

constexpr size_t mostLandmarks = 4096;

}  // namespace

void StepFinder::stepEnded(const Step& step) {
    result.count = clock.now();
    if (request.seek != nullptr) {
        seek(*request.seek, step);
        return;
    }
    auto& stretches = result.stretches;
    if (stretches.size() < mostLandmarks &&
        (stretches.empty() || stretches.back().block() != step.block())) {
        stretches.emplace_back(clock.now(), step.block(), ends(step, StepEnd::Elsewhere));
    }
    if (ends(step, StepEnd::Barrier) && result.barriers.size() < mostLandmarks) {
        result.barriers.push_back(clock.now());
    }
    if (std::exchange(findingsSeen, findings.size()) != findings.size()) {
        noteFindings();
    }
}

void StepFinder::seek(const Seek& wanted, const Step& step) {
    const uint64_t now = clock.now();
    const bool counts = wanted.backward ? now < wanted.from : now > wanted.from;
    if (counts && endsStride(wanted, step)) {
        result.found = now;
    }
    if (wanted.backward ? now + 1 >= wanted.from : result.found != 0) {
        clock.stopAfter(now);
    }
}

void StepFinder::noteFindings() {
    for (const Finding& finding : findings.sorted()) {
        const bool isKnown = std::ranges::any_of(result.findings, [&](const FindingStep& known) {
            return known.kind == finding.kind && known.line == finding.line;
        });
        if (!isKnown && std::cmp_equal(finding.launch, launch->number)) {
            result.findings.push_back(
                {.kind = finding.kind, .line = finding.line, .step = clock.now()});
        }
    }
}

}  // namespace warplens
