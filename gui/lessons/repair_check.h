// Judges a learner's repair: it must run clean and agree with the lesson's solution, at awkward
// sizes and in every order. So one that is right by luck, or does too little, fails.
#pragma once

#include "gui/lessons/lesson.h"

#include <QObject>
#include <deque>

namespace warplens {

class BackgroundRuns;

class RepairCheck : public QObject {
    Q_OBJECT
public:
    RepairCheck(BackgroundRuns& side, QObject* parent);

    void start(const Lesson& lesson, const LessonStep& step, std::string source);
    void cancel();
    [[nodiscard]] bool isRunning() const { return !trials.empty(); }

signals:
    /// `failing` is the settings of the run that failed; null where all passed or none is to blame.
    void finished(bool passed, const QString& verdict, const RunSettings* failing);

private:
    struct Trial {
        RunSettings settings;
        /// The lesson names it. Any other is left out where the solution itself cannot take it.
        bool isGiven = true;
    };

    void runSolution();
    void takeSolution(const RunResult& result);
    void runAttempt();
    void takeAttempt(const RunResult& result);
    void addAwkwardSizes(const LoneSetup& setup);
    void goOn();
    void finish(bool passed, const QString& verdict, std::optional<RunSettings> failing = {});
    [[nodiscard]] QString complaintAbout(const RunResult& result) const;
    [[nodiscard]] QString describeTrial() const;

    BackgroundRuns& runs;
    Document solution;
    Document attempt;
    std::string taughtKind;
    uint32_t launch = 0;
    /// The first is under way.
    std::deque<Trial> trials;
    RunResult expected;
    int sizesPassed = 0;
};

}  // namespace warplens
