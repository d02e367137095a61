// The lessons of the course as cards, to search and to choose from.
#pragma once

#include "gui/lessons/lesson.h"

#include <QDialog>

class QComboBox;
class QLabel;
class QLineEdit;
class QListWidget;

namespace warplens {

class LessonCard;
class Thumbnails;
class Tutor;

class Gallery : public QDialog {
    Q_OBJECT
public:
    Gallery(Tutor& guide, const QString& enginePath, QWidget* window);

    /// Opens with the search empty and the current lesson chosen.
    void browse();

signals:
    void courseWanted();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;
    void hideEvent(QHideEvent* event) override;

private:
    void listCourse();
    void filter();
    void choose(int row);

    Tutor& tutor;
    Course listed;
    Thumbnails* thumbnails;
    LessonCard* cards;
    QLineEdit* search;
    QComboBox* topics;
    QPushButton* builtIn;
    QListWidget* list;
    QLabel* count;
};

}  // namespace warplens
