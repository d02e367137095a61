#include "gui/state/concealment.h"

#include "engine/model/model.h"
#include "gui/state/run_result.h"
#include "gui/state/scene.h"

#include <cstdint>
#include <memory>
#include <utility>

namespace warplens {
namespace {

std::shared_ptr<const Report> withoutFindings(const std::shared_ptr<const Report>& whole) {
    // Why nothing ran is nothing to guess at.
    if (!whole || whole->status == Status::CompileError || whole->status == Status::BadUsage) {
        return whole;
    }
    Report report = *whole;
    report.findings.clear();
    report.valueChecks.clear();
    return share(report);
}

void hideFindings(ArrayPicture& array) {
    const auto telling = static_cast<uint8_t>(Mark::Race | Mark::ReadUnset | Mark::Wrong);
    for (uint8_t& marks : array.marks) {
        marks &= ~telling;
    }
    array.overview.reset();
    array.uncovered.reset();
    array.expected.clear();
}

void hideResults(ArrayPicture& array) {
    array.origins.clear();
    if (array.written) {
        array.marks.clear();
        array.values.clear();
        array.unsetFields.clear();
        array.imageChannels = 0;
    }
}

std::shared_ptr<const Scene> concealed(const Scene& whole, Hidden hidden) {
    Picture picture = whole.picture();
    for (ArrayPicture& array : picture.arrays) {
        hideFindings(array);
        if (hidden == Hidden::Results) {
            hideResults(array);
        }
    }
    if (hidden == Hidden::Results) {
        picture.accesses.clear();
        picture.faultingThreads.clear();
        picture.accessesCut = false;
        // So no thread is drawn as idle.
        picture.endedEarly = true;
    }
    return std::make_shared<const Scene>(std::move(picture));
}

}  // namespace

void Concealment::setLevel(Hidden wanted) {
    if (std::exchange(hidden, wanted) != wanted) {
        known = left = {};
    }
}

void Concealment::update(const RunResult& whole) {
    if (hidden == Hidden::Nothing) {
        return;
    }
    if (whole.lastRun != known.lastRun) {
        left.lastRun = withoutFindings(whole.lastRun);
    }
    if (whole.report == whole.lastRun) {
        left.report = left.lastRun;
    } else if (whole.report != known.report) {
        left.report = withoutFindings(whole.report);
    }
    if (whole.scene != known.scene) {
        left.scene = whole.scene ? concealed(*whole.scene, hidden) : nullptr;
    }
    left.source = whole.source;
    left.outline = whole.outline;
    left.setup = whole.setup;
    left.stale = whole.stale;
    if (hidden == Hidden::Findings) {
        left.output = whole.output;
    }
    known = whole;
}

}  // namespace warplens
