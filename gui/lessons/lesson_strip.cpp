#include "gui/lessons/lesson_strip.h"

#include "gui/lessons/exercise_row.h"
#include "gui/lessons/tutor.h"
#include "gui/state/workbench.h"
#include "gui/theme/widgets.h"

namespace warplens {

LessonStrip::LessonStrip(Workbench& bench, Tutor& guide)
    : workbench(bench), tutor(guide), text(named(makeParagraph({}, "teaching"), "teaching")),
      count(named(makeLabel({}, "hint"), "stepCount")),
      back(makeButton("‹", "previousStep", "small")), forward(makeButton({}, "nextStep", "small")) {
    withRole(this, "strip");
    setAccessibleName(tr("Lesson"));
    back->setAccessibleName(tr("Previous step"));
    back->setToolTip(tr("Previous step (Alt+Left)"));
    forward->setToolTip(tr("Onward (Alt+Right)"));
    QHBoxLayout* caption = makeRow({text, count, back, forward}, 6);
    caption->setStretch(0, 1);
    QVBoxLayout* column = makeColumn(this, {12, 4, 8, 5}, 1);
    column->addLayout(caption);
    column->addWidget(new ExerciseRow(bench, guide));

    connect(back, &QPushButton::clicked, &tutor, &Tutor::back);
    connect(forward, &QPushButton::clicked, &tutor, &Tutor::forward);
    connect(&tutor, &Tutor::stepBegan, this, &LessonStrip::refresh);
    connect(&workbench, &Workbench::changed, this, &LessonStrip::refresh);
}

void LessonStrip::refresh() {
    const LessonStep* step = tutor.step();
    setVisible(step != nullptr);
    if (step == nullptr) {
        return;
    }
    text->setText(step->text);
    count->setText(tr("%1 / %2").arg(tutor.place() + 1).arg(tutor.steps().size()));
    const bool isLast = tutor.place() + 1 == tutor.steps().size();
    const bool hides = workbench.hidden() != Hidden::Nothing;
    const QString onward = isLast && tutor.neighbour(1) ? tr("Next lesson ›") : tr("Next ›");
    forward->setText(hides ? tr("Reveal") : onward);
    forward->setEnabled(hides || !isLast || tutor.neighbour(1));
    back->setEnabled(tutor.place() > 0 || tutor.neighbour(-1));
}

}  // namespace warplens
