// A lesson: versions of one source, and steps that each show one of them in a chosen way.
// docs/lesson-files.md describes its file.
#pragma once

#include "gui/state/concealment.h"
#include "gui/state/document.h"

#include <QStringList>

namespace warplens {

struct LessonVersion {
    /// On its button: "Mistake", "Fixed".
    QString name;
    std::string source;
    RunSettings settings;
    /// The kind of finding that it is there to show; empty for none.
    std::string finding;
    /// A saved run in the lesson's folder, which then gives the source and the settings.
    QString recordingFile;
    /// Null until the lesson is loaded from its folder.
    std::shared_ptr<const Recording> recording;
};

/// What a step selects, and what its question is about. Any part may be missing.
struct Subject {
    std::optional<Dim3> thread;
    Dim3 block{0, 0, 0};
    std::string array;
    std::optional<int64_t> index;
    std::string finding;
    uint32_t line = 0;
};

/// From Reads to Races the answer is a set of elements, and from Readers to Strays one of threads.
enum class Ask : uint8_t {
    Nothing,
    Reads,
    Writes,
    Unwritten,
    Races,
    Readers,
    Writers,
    Idle,
    Strays,
    Value,
    Repair
};

struct LessonStep {
    QString text;
    /// A place in Lesson::versions.
    size_t version = 0;
    RunSettings settings;
    /// Names for Workbench::showView.
    QStringList views;
    /// From 1; 0 leaves the choice to the window.
    uint32_t launch = 0;
    /// The step of the launch at which time stands; empty for its end.
    std::optional<uint64_t> moment;
    Subject subject;
    Hidden hidden = Hidden::Nothing;

    Ask ask = Ask::Nothing;
    QStringList hints;
    /// Shown once the exercise is solved or given up.
    QString explanation;
    /// For a repair: the version that it must agree with, and further settings to try it at.
    size_t solution = 0;
    std::vector<RunSettings> trials;
};

struct Lesson {
    QString title;
    QString topic;
    QString summary;
    QStringList thingsToTry;
    /// What the versions' settings build on.
    RunSettings settings;
    /// Neither is empty.
    std::vector<LessonVersion> versions;
    std::vector<LessonStep> steps;
    /// Its file, absolute. A built-in lesson's begins with a colon.
    QString path;

    [[nodiscard]] bool isBuiltIn() const { return path.startsWith(':'); }
};

using Course = std::vector<std::shared_ptr<const Lesson>>;

}  // namespace warplens
