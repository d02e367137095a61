// What runs, the whole program or one kernel alone, and which of a program's launches is drawn.
#pragma once

#include "engine/model/model.h"

#include <QWidget>

class QComboBox;
class QLabel;

namespace warplens {

class Workbench;

class KernelChooser : public QWidget {
    Q_OBJECT
public:
    explicit KernelChooser(Workbench& bench);

private:
    void refreshKernels();
    void refreshLaunches();
    void choose(const QString& text);

    Workbench& workbench;
    QComboBox* kernels;
    QLabel* launchLabel;
    QComboBox* launches;
    std::shared_ptr<const Report> listedRun;
};

}  // namespace warplens
