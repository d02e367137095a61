// Asks an author for the words that go with a step, and for its exercise.
#pragma once

#include "gui/lessons/lesson.h"

#include <QDialog>

class QCheckBox;
class QComboBox;
class QFormLayout;
class QLineEdit;
class QPlainTextEdit;

namespace warplens {

class StepDialog : public QDialog {
    Q_OBJECT
public:
    /// A lesson with no versions is new, and is asked for its title too. `shown.version` may be
    /// one past the lesson's last, which is then asked for its name. `scene` may be null.
    StepDialog(const Lesson& lesson, LessonStep shown, const Scene* scene, QWidget* window);

    void suggest(const QString& lessonTitle, const QString& versionName);
    /// Offers to bring this tab to the front too.
    void offerTab(const QString& view);
    /// Offers a step before this one, in which that version is to be repaired into the new one.
    void offerRepairOf(const QString& version);

    [[nodiscard]] QString title() const;
    [[nodiscard]] QString topic() const;
    [[nodiscard]] QString versionName() const;
    [[nodiscard]] LessonStep step() const;
    [[nodiscard]] bool asksForRepairFirst() const;

private:
    struct Exercise {
        QString wording;
        Ask ask;
        std::string array;
        size_t solution = 0;
    };

    QLineEdit* addField(const QString& label, const QString& name, bool isAsked);
    void listExercises(const Lesson& lesson, const Scene* scene);

    LessonStep captured;
    std::vector<Exercise> exercises;
    QFormLayout* form;
    QLineEdit* titleField;
    QLineEdit* topicField;
    QLineEdit* versionField;
    QPlainTextEdit* text;
    QComboBox* exercise;
    QCheckBox* repairFirst;
    QCheckBox* tab;
    QString tabView;
};

}  // namespace warplens
