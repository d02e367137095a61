#include "gui/lessons/tutor.h"

#include "gui/lessons/course.h"
#include "gui/lessons/question.h"
#include "gui/state/stepper.h"
#include "gui/state/workbench.h"

#include <algorithm>

namespace warplens {
namespace {

auto findByPath(auto& course, const QString& path) {
    return std::ranges::find(course, path, [](const auto& lesson) { return lesson->path; });
}

}  // namespace

Tutor::Tutor(Workbench& bench, QObject* parent)
    : QObject(parent), workbench(bench), lessons(builtInCourse()) {
    connect(&workbench, &Workbench::lessonsOpened, this, &Tutor::takeOpened);
    connect(&workbench, &Workbench::changed, this, &Tutor::followDocument);
    // Queued, so that every view has seen the result before one of them is brought to the front.
    connect(&workbench, &Workbench::changed, this, &Tutor::finishStep, Qt::QueuedConnection);
}

std::shared_ptr<const Lesson> Tutor::neighbour(int distance) const {
    const auto own = current ? findByPath(lessons, current->path) : lessons.end();
    const ptrdiff_t other = own - lessons.begin() + distance;
    return own != lessons.end() && other >= 0 && other < std::ssize(lessons) ? lessons[other]
                                                                             : nullptr;
}

void Tutor::setCourse(Course other) {
    lessons = std::move(other);
    emit courseChanged();
}

void Tutor::start(std::shared_ptr<const Lesson> chosen, size_t step) {
    adopt(std::move(chosen));
    goTo(step);
}

void Tutor::goTo(size_t step) {
    if (!current) {
        return;
    }
    at = std::min(step, pages.size() - 1);
    awaited = Awaited::Run;
    workbench.showStep(current, pages[at]);
    workbench.showView("map");
    emit stepBegan();
}

void Tutor::forward() {
    if (workbench.hidden() != Hidden::Nothing) {
        hideOrReveal();
    } else if (at + 1 < pages.size()) {
        goTo(at + 1);
    } else if (auto next = neighbour(1)) {
        start(std::move(next));
    }
}

void Tutor::back() {
    if (at > 0) {
        goTo(at - 1);
    } else if (const auto before = neighbour(-1)) {
        start(before, before->steps.size());
    }
}

void Tutor::hideOrReveal() {
    const bool asks = current && isQuestion(pages[at].ask);
    switch (workbench.hidden()) {
    case Hidden::Nothing:
        workbench.hide(Hidden::Results);
        break;
    case Hidden::Results:
        workbench.hide(asks ? Hidden::Nothing : Hidden::Findings);
        break;
    case Hidden::Findings:
        workbench.hide(Hidden::Nothing);
    }
}

void Tutor::restore() {
    if (current) {
        goTo(at);
        workbench.revert();
    }
}

void Tutor::adopt(std::shared_ptr<const Lesson> chosen) {
    current = std::move(chosen);
    pages = current ? current->steps : std::vector<LessonStep>();
    at = 0;
    awaited = Awaited::Nothing;
    if (current && !current->thingsToTry.isEmpty()) {
        pages.push_back({tr("Try: %1").arg(current->thingsToTry.join(tr("  •  "))), 0,
                         current->versions.front().settings});
    }
}

void Tutor::takeOpened(const Course& opened, bool isFolder) {
    const std::shared_ptr<const Lesson>& first = opened.front();
    if (isFolder) {
        setCourse(opened);
    } else if (const auto known = findByPath(lessons, first->path); known != lessons.end()) {
        *known = first;
        emit courseChanged();
    }
    // An author who opens the file again wants to see the step that was just changed.
    start(first, !isFolder && current && current->path == first->path ? at : 0);
}

void Tutor::followDocument() {
    const Document& document = workbench.document();
    const bool revealed = std::exchange(hidden, workbench.hidden()) > workbench.hidden();
    if (document.lesson == current) {
        if (revealed && current && awaited == Awaited::Nothing) {
            awaited = Awaited::Reveal;
        }
        return;
    }
    const bool hidByItself = current && pages[at].hidden != Hidden::Nothing;
    adopt(document.lesson);
    const auto own = std::ranges::find_if(pages, [&](const LessonStep& page) {
        return page.version == document.version && !isQuestion(page.ask);
    });
    at = own != pages.end() ? own - pages.begin() : 0;
    if (hidByItself) {
        workbench.hide(Hidden::Nothing);
    }
    emit stepBegan();
}

void Tutor::finishStep() {
    const std::shared_ptr<const Report> report = workbench.result().lastRun;
    if (awaited == Awaited::Nothing || !workbench.isSettled()) {
        return;
    }
    const uint32_t launch = pages[at].launch;
    if (awaited == Awaited::Run && report && launch != 0 && launch <= report->launchCount) {
        awaited = Awaited::Launch;
        workbench.selection().showLaunch(*report, launch - 1);
        return;
    }
    // A question that is revealed lights its answer by itself.
    if (std::exchange(awaited, Awaited::Nothing) != Awaited::Reveal || !isQuestion(pages[at].ask)) {
        selectSubject();
    }
    if (workbench.hidden() == Hidden::Results) {
        return;
    }
    if (const std::optional<uint64_t> moment = pages[at].moment) {
        workbench.stepper().goTo(*moment);
    }
    for (const QString& view : pages[at].views) {
        workbench.showView(view);
    }
}

void Tutor::selectSubject() {
    const Subject& subject = pages[at].subject;
    const RunResult& result = workbench.result();
    if (result.report) {
        const std::vector<Finding>& findings = result.report->findings;
        if (const auto found = std::ranges::find(findings, subject.finding, &Finding::kind);
            found != findings.end()) {
            workbench.selection().selectFinding(*result.report, found - findings.begin());
            return;
        }
    }
    const Focus focus = result.scene ? locate(*result.scene, subject) : Focus();
    if (!focus.threads.empty() || !focus.elements.empty() || subject.line != 0) {
        workbench.selection().select(focus.threads, focus.elements, subject.line);
    }
}

}  // namespace warplens
