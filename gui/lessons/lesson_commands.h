// The Lesson menu, and the gallery that it opens.
#pragma once

#include <QObject>

namespace warplens {

class Gallery;
class Tutor;
class Workbench;

class LessonCommands : public QObject {
    Q_OBJECT
public:
    LessonCommands(Workbench& bench, Tutor& guide, QString engine, QWidget* owner);

    void showGallery();

signals:
    void openWanted(const QString& path);

private:
    void chooseCourse();

    Tutor& tutor;
    QString enginePath;
    QWidget* window;
    /// Null until it is first wanted, since it starts an engine of its own.
    Gallery* gallery = nullptr;
};

}  // namespace warplens
