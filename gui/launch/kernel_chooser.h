// What runs: the whole program, or one kernel alone.
#pragma once

#include <QWidget>

class QComboBox;

namespace warplens {

class Workbench;

class KernelChooser : public QWidget {
    Q_OBJECT
public:
    explicit KernelChooser(Workbench& bench);

private:
    void refresh();
    void choose(const QString& text);

    Workbench& workbench;
    QComboBox* kernels;
};

}  // namespace warplens
