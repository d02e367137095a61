#include "gui/fixes/fix_finder.h"

#include "gui/state/workbench.h"

#include <algorithm>

namespace warplens {
namespace {

constexpr size_t mostTrials = 6;
constexpr int pauseMilliseconds = 200;

}  // namespace

FixFinder::FixFinder(Workbench& bench, QObject* parent) : QObject(parent), workbench(bench) {
    pause.setSingleShot(true);
    pause.setInterval(pauseMilliseconds);
    connect(&pause, &QTimer::timeout, this, &FixFinder::start);
    connect(&workbench, &Workbench::changed, this, &FixFinder::refresh);
}

const Fix* FixFinder::fixFor(size_t finding) const {
    const auto trial = trials.find(finding);
    if (trial == trials.end() || !trial->second) {
        return nullptr;
    }
    const std::optional<Fix>& fix = trial->second->fix();
    return fix ? &*fix : nullptr;
}

bool FixFinder::isTrying(size_t finding) const {
    const auto trial = trials.find(finding);
    return trial != trials.end() && (!trial->second || !trial->second->isOver());
}

bool FixFinder::isDone() const {
    return std::ranges::none_of(trials,
                                [this](const auto& trial) { return isTrying(trial.first); });
}

void FixFinder::noteRepair(size_t step) {
    if (const auto& lesson = workbench.document().lesson) {
        passed.emplace(lesson->path, step);
        refresh();
    }
}

bool FixFinder::awaitsRepair() const {
    const auto& lesson = workbench.document().lesson;
    for (size_t step = 0; lesson && step < lesson->steps.size(); ++step) {
        if (lesson->steps[step].ask == Ask::Repair && !passed.contains({lesson->path, step})) {
            return true;
        }
    }
    return false;
}

void FixFinder::refresh() {
    // Opening a saved run runs nothing.
    const auto current = workbench.canPin() && !workbench.document().isRecorded && !awaitsRepair()
                             ? workbench.result().report
                             : nullptr;
    if (current == report) {
        return;
    }
    trials.clear();
    report = current;
    for (size_t place = 0; report && place < report->findings.size(); ++place) {
        const Finding& finding = report->findings[place];
        // A run that was stopped would be stopped again, unless that is what the fix is for.
        if (!finding.fixes.empty() && trials.size() < mostTrials &&
            (report->status != Status::Stopped || finding.kind == "hang")) {
            trials[place] = nullptr;
        }
    }
    pause.start();
    emit changed();
}

void FixFinder::start() {
    for (auto& [place, trial] : trials) {
        trial = std::make_unique<FixTrial>(workbench.backgroundRuns(), workbench.request(),
                                           workbench.result(), report->findings[place]);
        connect(trial.get(), &FixTrial::ended, this, &FixFinder::changed);
    }
}

}  // namespace warplens
