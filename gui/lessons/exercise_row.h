// Where a learner answers a step's question, or has a repair checked, and asks for hints.
#pragma once

#include "gui/lessons/question.h"
#include "gui/lessons/repair_check.h"

#include <QWidget>

class QLabel;
class QLineEdit;
class QPushButton;

namespace warplens {

class Tutor;
class Workbench;

class ExerciseRow : public QWidget {
    Q_OBJECT
public:
    ExerciseRow(Workbench& bench, const Tutor& guide);

    [[nodiscard]] bool isChecking() const { return repair.isRunning(); }

    /// Tells a click on a cell from a walk over the cells with the arrow keys.
    bool eventFilter(QObject* watched, QEvent* event) override;

signals:
    void repairPassed(size_t step);

private:
    void begin();
    void refresh();
    void takeClick();
    void lightAnswer();
    void check();
    void takeVerdict(bool passed, const QString& verdict, const RunSettings* failing);
    void giveHint();
    /// Ends a question: reveals the run, and lights the right answer in it.
    void resolve(const QString& verdict, const char* tone);
    void light(const Focus& focus);
    void say(const QString& text, const char* tone);
    /// Empty unless the step asks one that is still open, and the run has a picture.
    [[nodiscard]] std::optional<Question> openQuestion() const;

    Workbench& workbench;
    const Tutor& tutor;
    RepairCheck repair;
    QLineEdit* answer;
    QPushButton* checkButton;
    QPushButton* hintButton;
    QPushButton* showFailure;
    QLabel* feedback;
    bool isOpen = false;
    bool byMouse = false;
    bool lighting = false;
    qsizetype hintsGiven = 0;
    /// What the verdict on a repair is about.
    std::optional<std::string> checkedSource;
    std::optional<RunSettings> failed;
};

}  // namespace warplens
