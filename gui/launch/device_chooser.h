// Whether kernels run on the emulator or on a real GPU; for a saved run, where they did.
#pragma once

#include <QWidget>

class QLabel;
class QPushButton;

namespace warplens {

class Workbench;

class DeviceChooser : public QWidget {
    Q_OBJECT
public:
    explicit DeviceChooser(Workbench& bench);

private:
    QPushButton* makeSide(const QString& text, bool isGpu);
    void refresh();
    [[nodiscard]] QString aboutGpu() const;

    Workbench& workbench;
    QLabel* caption;
    QPushButton* emulator;
    QPushButton* gpu;
    QLabel* recorded;
};

}  // namespace warplens
