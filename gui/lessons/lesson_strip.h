// The caption above the panels: what the lesson's step says, its exercise, and the way on.
#pragma once

#include <QFrame>

class QLabel;
class QPushButton;

namespace warplens {

class Tutor;
class Workbench;

class LessonStrip : public QFrame {
    Q_OBJECT
public:
    LessonStrip(Workbench& bench, Tutor& guide);

private:
    void refresh();

    Workbench& workbench;
    Tutor& tutor;
    QLabel* text;
    QLabel* count;
    QPushButton* back;
    QPushButton* forward;
};

}  // namespace warplens
