// The sync options: barriers, host waits and atomics as checkboxes, and the order of threads.
#pragma once

#include "engine/model/model.h"

#include <QWidget>

class QCheckBox;
class QComboBox;
class QLabel;
class QPushButton;
class QSpinBox;
class QVBoxLayout;

namespace warplens {

class Workbench;

class SyncPanel : public QWidget {
    Q_OBJECT
public:
    explicit SyncPanel(Workbench& bench);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    QWidget* makeSeedRow();
    void refresh();
    void listSyncPoints();

    Workbench& workbench;
    std::shared_ptr<const Outline> listed;
    std::vector<QCheckBox*> boxes;
    QVBoxLayout* points;
    QPushButton* addBarrier;
    QLabel* marginHint;
    QComboBox* order;
    QSpinBox* seed;
    QWidget* seedRow;
};

}  // namespace warplens
