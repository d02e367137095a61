// Which of a program's launches is drawn: a row of the list, and one of that row's repeats.
#pragma once

#include "gui/launch/launch_rows.h"

#include <QWidget>

class QComboBox;
class QLabel;
class QSpinBox;

namespace warplens {

class Workbench;

class LaunchChooser : public QWidget {
    Q_OBJECT
public:
    explicit LaunchChooser(Workbench& bench);

private:
    void refresh();
    [[nodiscard]] QString caption(size_t row) const;
    void choose(int row, int repeatNumber);

    Workbench& workbench;
    QComboBox* list;
    QSpinBox* repeat;
    QLabel* repeats;
    std::shared_ptr<const Report> listedRun;
    LaunchRows rows;
};

}  // namespace warplens
