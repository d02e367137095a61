// Makes lessons of what the window shows. A file only ever grows at its end, so whatever its
// author wrote into it by hand stays as it is.
#pragma once

#include "gui/lessons/lesson.h"

#include <QObject>

namespace warplens {

class StepDialog;
class Tutor;
class Workbench;

class LessonAuthor : public QObject {
    Q_OBJECT
public:
    LessonAuthor(Workbench& bench, Tutor& guide, QWidget* owner);

    /// A new lesson of one step; or a copy of the shown lesson, with a step for what was changed.
    void saveAsLesson();
    /// To the shown lesson's file. A built-in lesson is copied first.
    void addStep();

private:
    /// Tells the user of a failure, and lets them try again with what they wrote.
    void write(bool elsewhere, bool withStep);
    /// False where the user chose no file.
    bool save(const StepDialog* dialog, bool elsewhere);
    [[nodiscard]] LessonStep capture(const Lesson& lesson) const;
    [[nodiscard]] LessonVersion captureVersion(const QString& name) const;
    [[nodiscard]] RunSettings captureSettings() const;
    [[nodiscard]] QStringList viewsOnShow(bool details) const;

    Workbench& workbench;
    Tutor& tutor;
    QWidget* window;
};

}  // namespace warplens
