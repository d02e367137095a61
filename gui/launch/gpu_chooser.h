// How many GPUs are simulated. It shows only where that matters: the count is not 1, or a finding
// offers another.
#pragma once

#include <QWidget>

class QSpinBox;

namespace warplens {

class Workbench;

class GpuChooser : public QWidget {
    Q_OBJECT
public:
    static constexpr int mostGpus = 8;

    explicit GpuChooser(Workbench& bench);

private:
    void refresh();

    Workbench& workbench;
    QSpinBox* count;
};

}  // namespace warplens
