// A button for each version of the shown lesson: Mistake and Fixed, or Slow and Fast.
#pragma once

#include <QWidget>
#include <memory>

class QPushButton;

namespace warplens {

class Workbench;
struct Lesson;

class VersionButtons : public QWidget {
    Q_OBJECT
public:
    explicit VersionButtons(Workbench& bench);

private:
    void refresh();

    Workbench& workbench;
    std::shared_ptr<const Lesson> listed;
    std::vector<QPushButton*> buttons;
};

}  // namespace warplens
