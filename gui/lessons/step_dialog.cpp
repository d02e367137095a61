#include "gui/lessons/step_dialog.h"

#include "gui/lessons/question.h"
#include "gui/theme/theme.h"
#include "gui/theme/widgets.h"
#include "gui/theme/words.h"

#include <QCheckBox>
#include <QComboBox>
#include <QFormLayout>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <algorithm>

namespace warplens {

StepDialog::StepDialog(const Lesson& lesson, LessonStep shown, const Scene* scene, QWidget* window)
    : QDialog(window), captured(std::move(shown)), form(new QFormLayout(this)),
      titleField(addField(tr("&Title"), "lessonTitle", lesson.versions.empty())),
      topicField(addField(tr("To&pic"), "lessonTopic", lesson.versions.empty())),
      versionField(addField(tr("&Name of this version"), "versionName",
                            captured.version == lesson.versions.size())),
      text(named(withRole(new QPlainTextEdit, "field"), "stepText")),
      exercise(makeChoice("exercise")), repairFirst(named(new QCheckBox, "repairFirst")),
      tab(named(new QCheckBox(tr("Show the open tab of the &details too")), "withTab")) {
    setWindowTitle(lesson.versions.empty() ? tr("Save as lesson") : tr("Add a step"));
    resize(theme::px(560), theme::px(260));
    text->setTabChangesFocus(true);
    listExercises(lesson, scene);
    QPushButton* cancel = makeButton(tr("Cancel"), "cancel");
    QPushButton* save = makeButton(tr("Save"), "saveStep", "offer");
    save->setDefault(true);
    form->addRow(tr("What to &say"), text);
    form->addRow(tr("&Exercise"), exercise);
    for (QCheckBox* option : {repairFirst, tab}) {
        form->addRow(QString(), option);
        form->setRowVisible(option, false);
    }
    form->addRow(makeRow({nullptr, cancel, save}));

    const auto checkNames = [this, save, versions = lesson.versions] {
        const bool isFree = !versionName().isEmpty() &&
                            std::ranges::count(versions, versionName(), &LessonVersion::name) == 0;
        save->setEnabled((!versions.empty() || !title().isEmpty()) &&
                         (captured.version < versions.size() || isFree));
    };
    connect(titleField, &QLineEdit::textChanged, this, checkNames);
    connect(versionField, &QLineEdit::textChanged, this, checkNames);
    connect(exercise, &QComboBox::activated, this, [this](int row) {
        const bool isOwn =
            !text->toPlainText().isEmpty() &&
            std::ranges::count(exercises, text->toPlainText(), &Exercise::wording) == 0;
        if (!isOwn) {
            text->setPlainText(row == 0 ? QString() : exercises[row].wording);
        }
    });
    connect(cancel, &QPushButton::clicked, this, &QDialog::reject);
    connect(save, &QPushButton::clicked, this, &QDialog::accept);
}

void StepDialog::suggest(const QString& lessonTitle, const QString& versionName) {
    titleField->setText(lessonTitle);
    versionField->setText(versionName);
}

void StepDialog::offerTab(const QString& view) {
    tabView = view;
    tab->setChecked(view == "hardware");
    form->setRowVisible(tab, true);
}

void StepDialog::offerRepairOf(const QString& version) {
    repairFirst->setText(tr("First let the class &repair “%1”").arg(plainCaption(version)));
    form->setRowVisible(repairFirst, true);
}

bool StepDialog::asksForRepairFirst() const {
    return repairFirst->isChecked();
}

QString StepDialog::title() const {
    return titleField->text().simplified();
}

QString StepDialog::topic() const {
    return topicField->text().simplified();
}

QString StepDialog::versionName() const {
    return versionField->text().simplified();
}

LessonStep StepDialog::step() const {
    LessonStep step = captured;
    const Exercise& chosen = exercises.at(exercise->currentIndex());
    step.text = text->toPlainText().trimmed();
    step.ask = chosen.ask;
    step.solution = chosen.solution;
    if (isQuestion(chosen.ask)) {
        step.hidden = Hidden::Results;
        step.subject.finding.clear();
        step.subject.array = chosen.array;
        step.moment.reset();
    }
    if (tab->isChecked()) {
        step.views << tabView;
    }
    return step;
}

QLineEdit* StepDialog::addField(const QString& label, const QString& name, bool isAsked) {
    QLineEdit* field = named(new QLineEdit, name);
    form->addRow(label, field);
    form->setRowVisible(field, isAsked);
    return field;
}

void StepDialog::listExercises(const Lesson& lesson, const Scene* scene) {
    exercises.push_back({tr("None"), Ask::Nothing});
    const Subject& subject = captured.subject;
    const Focus focus = scene != nullptr ? locate(*scene, subject) : Focus();
    if (subject.index) {
        const QString element = QString("%1[%2]").arg(QString::fromStdString(subject.array),
                                                      QString::number(*subject.index));
        exercises.push_back(
            {tr("Which threads write %1?").arg(element), Ask::Writers, subject.array});
        exercises.push_back(
            {tr("Which threads read %1?").arg(element), Ask::Readers, subject.array});
        exercises.push_back({tr("What is %1 in the end?").arg(element), Ask::Value, subject.array});
    } else if (scene != nullptr) {
        const QString thread = focus.threads.empty()
                                   ? QString()
                                   : Words::thread(scene->shape(), focus.threads.front());
        for (const uint32_t place : scene->placesSeenFrom(0)) {
            const ArrayPicture& array = scene->array(place);
            const auto offer = [&](bool applies, const QString& wording, Ask ask) {
                if (applies) {
                    exercises.push_back({wording, ask, array.name});
                }
            };
            const QString name = QString::fromStdString(array.name);
            const bool ofThread = !thread.isEmpty();
            offer(ofThread && array.written, tr("What does %1 write in %2?").arg(thread, name),
                  Ask::Writes);
            offer(ofThread && array.read, tr("What does %1 read of %2?").arg(thread, name),
                  Ask::Reads);
            offer(!ofThread && array.written, tr("Which elements of %1 stay unwritten?").arg(name),
                  Ask::Unwritten);
            offer(!ofThread && array.written,
                  tr("On which elements of %1 do threads race?").arg(name), Ask::Races);
        }
        if (thread.isEmpty()) {
            exercises.push_back({tr("Which threads go outside an array?"), Ask::Strays});
            exercises.push_back({tr("Which threads have nothing to do?"), Ask::Idle});
        }
    }
    for (size_t place = 0; place < lesson.versions.size(); ++place) {
        if (place != captured.version && lesson.versions[place].finding.empty()) {
            exercises.push_back(
                {tr("Repair it, so that it does what “%1” does.").arg(lesson.versions[place].name),
                 Ask::Repair,
                 {},
                 place});
        }
    }
    for (const Exercise& offered : exercises) {
        exercise->addItem(offered.wording);
    }
}

}  // namespace warplens
