// Walks through a course: it knows the lesson and the step, and sets the workbench up for each.
#pragma once

#include "gui/lessons/lesson.h"

#include <QObject>

namespace warplens {

class Workbench;

class Tutor : public QObject {
    Q_OBJECT
public:
    Tutor(Workbench& bench, QObject* parent);

    [[nodiscard]] const Course& course() const { return lessons; }
    /// That of the shown document; null where it is of none.
    [[nodiscard]] const std::shared_ptr<const Lesson>& lesson() const { return current; }
    /// The lesson's own, and then one with its things to try.
    [[nodiscard]] const std::vector<LessonStep>& steps() const { return pages; }
    [[nodiscard]] size_t place() const { return at; }
    /// Null outside a lesson.
    [[nodiscard]] const LessonStep* step() const { return current ? &pages[at] : nullptr; }
    /// The lesson this far from the current one in the course; null where there is none.
    [[nodiscard]] std::shared_ptr<const Lesson> neighbour(int distance) const;
    /// The step's launch, selection and views are on show.
    [[nodiscard]] bool isSettled() const { return awaited == Awaited::Nothing; }

    void setCourse(Course other);
    void start(std::shared_ptr<const Lesson> chosen, size_t step = 0);
    void goTo(size_t step);
    /// Reveals what is hidden, then goes to the next step, and after the last to the next lesson.
    void forward();
    void back();
    /// Hides the results, or reveals the next part of what is hidden.
    void hideOrReveal();
    /// Takes back the edits and settings, and shows the step afresh.
    void restore();

signals:
    /// Also where the lesson is left.
    void stepBegan();
    void courseChanged();

private:
    /// Reveal: the step's finding or view may have been among what was hidden.
    enum class Awaited : uint8_t { Nothing, Run, Launch, Reveal };

    void adopt(std::shared_ptr<const Lesson> chosen);
    void takeOpened(const Course& opened, bool isFolder);
    void followDocument();
    void finishStep();
    void selectSubject();

    Workbench& workbench;
    Course lessons;
    std::shared_ptr<const Lesson> current;
    std::vector<LessonStep> pages;
    size_t at = 0;
    Hidden hidden = Hidden::Nothing;
    Awaited awaited = Awaited::Nothing;
};

}  // namespace warplens
