// While a run takes long: how far its launch is, and how long that will take.
#pragma once

#include <QWidget>

class QLabel;
class QProgressBar;

namespace warplens {

class Workbench;

class RunProgress : public QWidget {
    Q_OBJECT
public:
    explicit RunProgress(const Workbench& bench);

    static QString duration(double seconds);

private:
    void refresh();

    const Workbench& workbench;
    QLabel* text;
    QProgressBar* bar;
};

}  // namespace warplens
