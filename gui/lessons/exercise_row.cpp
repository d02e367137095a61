#include "gui/lessons/exercise_row.h"

#include "gui/lessons/tutor.h"
#include "gui/state/workbench.h"
#include "gui/theme/widgets.h"

#include <QApplication>
#include <QLineEdit>
#include <QScopedValueRollback>

namespace warplens {

ExerciseRow::ExerciseRow(Workbench& bench, const Tutor& guide)
    : workbench(bench), tutor(guide), repair(bench.backgroundRuns(), this),
      answer(named(new QLineEdit, "answer")), checkButton(makeButton({}, "check", "offer")),
      hintButton(makeButton(tr("Hint"), "hint", "small")),
      showFailure(makeButton(tr("Show that run"), "showFailure", "small")),
      feedback(named(makeParagraph({}, "feedback"), "feedback")) {
    answer->setAccessibleName(tr("Your answer"));
    fixWidth(answer, 180);
    QHBoxLayout* row = makeRow({answer, checkButton, hintButton, showFailure}, 6);
    row->addWidget(feedback, 1);
    setLayout(row);
    hide();

    connect(answer, &QLineEdit::returnPressed, this, &ExerciseRow::check);
    connect(answer, &QLineEdit::textEdited, this, &ExerciseRow::lightAnswer);
    connect(checkButton, &QPushButton::clicked, this, &ExerciseRow::check);
    connect(hintButton, &QPushButton::clicked, this, &ExerciseRow::giveHint);
    connect(showFailure, &QPushButton::clicked, this, [this] {
        workbench.hide(Hidden::Nothing);
        workbench.changeSettings(
            [this](RunSettings& settings) { settings = failed.value_or(settings); });
    });
    connect(&repair, &RepairCheck::finished, this, &ExerciseRow::takeVerdict);
    connect(&tutor, &Tutor::stepBegan, this, &ExerciseRow::begin);
    connect(&workbench.selection(), &Selection::changed, this, &ExerciseRow::takeClick);
    // Queued, since a step that begins changes the workbench before it tells of itself.
    connect(&workbench, &Workbench::changed, this, &ExerciseRow::refresh, Qt::QueuedConnection);
    qApp->installEventFilter(this);
}

bool ExerciseRow::eventFilter(QObject* /*watched*/, QEvent* event) {
    if (event->type() == QEvent::MouseButtonPress || event->type() == QEvent::KeyPress) {
        byMouse = event->type() == QEvent::MouseButtonPress;
    }
    return false;
}

void ExerciseRow::begin() {
    const Ask ask = tutor.step() != nullptr ? tutor.step()->ask : Ask::Nothing;
    repair.cancel();
    isOpen = ask != Ask::Nothing;
    hintsGiven = 0;
    checkedSource.reset();
    failed.reset();
    answer->clear();
    answer->setPlaceholderText(Question::example(ask));
    checkButton->setText(ask == Ask::Repair ? tr("Check my repair") : tr("Check"));
    say({}, "");
    setVisible(isOpen);
    refresh();
}

void ExerciseRow::refresh() {
    const LessonStep* step = tutor.step();
    if (step == nullptr) {
        return;
    }
    if (checkedSource && checkedSource != workbench.document().text) {
        repair.cancel();
        checkedSource.reset();
        say({}, "");
    }
    const std::optional<Question> question = openQuestion();
    if (question && step->hidden != Hidden::Nothing && workbench.hidden() == Hidden::Nothing) {
        resolve(question->problem().isEmpty() ? tr("The answer: %1.").arg(question->answerInWords())
                                              : question->problem(),
                "");
    }
    answer->setVisible(isOpen && isQuestion(step->ask));
    checkButton->setVisible(isOpen);
    checkButton->setEnabled(step->ask == Ask::Repair
                                ? !repair.isRunning() &&
                                      workbench.document().version == step->version
                                : question.has_value());
    hintButton->setVisible(isOpen && !step->hints.isEmpty());
    showFailure->setVisible(failed && checkedSource);
}

void ExerciseRow::takeClick() {
    const std::optional<Question> question =
        byMouse && !lighting && tutor.isSettled() ? openQuestion() : std::nullopt;
    const std::optional<int64_t> cell =
        question ? question->cellIn(workbench.focus()) : std::nullopt;
    if (!question || !cell) {
        return;
    }
    const bool isSingle = question->rightCells().size() == 1;
    Question::Cells cells =
        isSingle ? Question::Cells() : question->read(answer->text()).value_or(Question::Cells());
    if (cells.erase(*cell) == 0) {
        cells.insert(*cell);
    }
    answer->setText(cells.empty() ? QString() : question->write(cells));
    lightAnswer();
    if (isSingle) {
        check();
    }
}

void ExerciseRow::lightAnswer() {
    if (const std::optional<Question> question = openQuestion();
        question && tutor.step()->ask != Ask::Value) {
        light(question->focusOn(question->read(answer->text()).value_or(Question::Cells())));
    }
}

void ExerciseRow::check() {
    if (const std::optional<Question> question = openQuestion()) {
        const Question::Verdict verdict = question->judge(answer->text());
        if (verdict.isRight) {
            resolve("✓ " + verdict.text, "success");
        } else {
            say(verdict.text, "error");
        }
    } else if (isOpen && tutor.step()->ask == Ask::Repair) {
        checkedSource = workbench.document().text;
        failed.reset();
        say(tr("Checking…"), "");
        repair.start(*tutor.lesson(), *tutor.step(), workbench.document().text);
    }
    refresh();
}

void ExerciseRow::takeVerdict(bool passed, const QString& verdict, const RunSettings* failing) {
    if (passed) {
        workbench.hide(Hidden::Nothing);
        emit repairPassed(tutor.place());
    }
    failed = failing != nullptr ? std::optional(*failing) : std::nullopt;
    say(passed ? "✓ " + verdict + ' ' + tutor.step()->explanation : verdict,
        passed ? "success" : "error");
    refresh();
}

void ExerciseRow::giveHint() {
    const QStringList& hints = tutor.step()->hints;
    const qsizetype place = hintsGiven++ % hints.size();
    say(tr("Hint %1 of %2: %3").arg(place + 1).arg(hints.size()).arg(hints[place]), "");
}

void ExerciseRow::resolve(const QString& verdict, const char* tone) {
    const std::optional<Question> question = openQuestion();
    const Subject& subject = tutor.step()->subject;
    // A subject lights its own accesses, which show the answer and how it comes about.
    const bool hasSubject = subject.thread || subject.index;
    const Focus focus =
        question ? question->focusOn(hasSubject ? Question::Cells() : question->rightCells())
                 : Focus();
    isOpen = false;
    // Or the editor would inherit the focus, and with it the arrow keys.
    window()->setFocus();
    say(verdict + ' ' + tutor.step()->explanation, tone);
    workbench.hide(Hidden::Nothing);
    light(focus);
}

void ExerciseRow::light(const Focus& focus) {
    const QScopedValueRollback own(lighting, true);
    workbench.selection().select(focus.threads, focus.elements);
}

void ExerciseRow::say(const QString& text, const char* tone) {
    feedback->setText(text.trimmed());
    setTone(feedback, tone);
}

std::optional<Question> ExerciseRow::openQuestion() const {
    const RunResult& result = workbench.wholeResult();
    const LessonStep* step = tutor.step();
    if (!isOpen || step == nullptr || !isQuestion(step->ask) || !result.scene || result.stale) {
        return std::nullopt;
    }
    return Question(*step, *result.scene);
}

}  // namespace warplens
