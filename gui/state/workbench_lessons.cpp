// The part of the workbench that shows lessons, and hides results.
#include "gui/lessons/course.h"
#include "gui/lessons/lesson_format.h"
#include "gui/state/stepper.h"
#include "gui/state/workbench.h"

#include <QFileInfo>
#include <algorithm>

namespace warplens {

void Workbench::hide(Hidden level) {
    if (level != hidden()) {
        time->leave();
        concealment.setLevel(level);
        takeResult();
    }
}

void Workbench::showStep(const std::shared_ptr<const Lesson>& lesson, const LessonStep& step) {
    const std::string textBefore = document().text;
    const size_t place = placeFor(lesson, step.version);
    Document& shown = opened[place];
    const bool isSameRun = areSame(shown.settings, step.settings) && !shown.settings.hold;
    shown.settings = shown.firstSettings = step.settings;
    time->leave();
    concealment.setLevel(step.hidden);
    if (shown.origin && !shown.isModified()) {
        shown.returnToRecording();
    }
    if (place != current || shown.isRecorded || shown.text != textBefore) {
        showDocument(place);
        return;
    }
    // The picture stays until the next one comes, so that a step makes nothing flicker.
    selected.reset();
    if (isSameRun) {
        followedReport.reset();
        takeResult();
    } else {
        run();
    }
}

void Workbench::showVersion(size_t version) {
    const Document& before = document();
    const size_t place = placeFor(before.lesson, version);
    const std::vector<LessonVersion>& versions = before.lesson->versions;
    // A kernel and its fix are compared at the same sizes. A program's sizes may be its mistake.
    if (result().setup && !before.origin && !opened[place].origin &&
        areSame(versions[version].settings, versions[before.version].settings)) {
        opened[place].settings = before.settings;
    }
    showDocument(place);
}

std::optional<QString> Workbench::openLessons(const QString& path) {
    try {
        const QFileInfo file(path);
        emit lessonsOpened(loadCourse(path), file.isDir());
        emit fileUsed(file.absoluteFilePath());
        return std::nullopt;
    } catch (const LessonError& error) {
        return QString::fromUtf8(error.what());
    }
}

size_t Workbench::placeFor(const std::shared_ptr<const Lesson>& lesson, size_t version) {
    const LessonVersion& wanted = lesson->versions.at(version);
    // The file may have been read again since a document was made of it.
    for (Document& known : opened) {
        if (!known.lesson || known.lesson == lesson || known.lesson->path != lesson->path) {
            continue;
        }
        const auto twin = std::ranges::find(
            lesson->versions, known.lesson->versions[known.version].name, &LessonVersion::name);
        if (twin != lesson->versions.end()) {
            const bool isKept =
                std::ranges::count(lesson->versions, known.text, &LessonVersion::source) != 0;
            known.takeLesson(lesson, twin - lesson->versions.begin(),
                             known.isModified() && !isKept);
        }
    }
    const auto known = std::ranges::find_if(opened, [&](const Document& candidate) {
        return candidate.lesson == lesson && candidate.version == version;
    });
    if (known != opened.end()) {
        return known - opened.begin();
    }
    Document& added = opened.emplace_back();
    added.settings = added.firstSettings = wanted.settings;
    added.takeLesson(lesson, version, false);
    return opened.size() - 1;
}

}  // namespace warplens
