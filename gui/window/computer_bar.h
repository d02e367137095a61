// The way to an engine on another computer, and while one is in use, the strip that names it and
// leads back.
#pragma once

#include <QFrame>

class QLabel;

namespace warplens {

class Workbench;

class ComputerBar : public QFrame {
    Q_OBJECT
public:
    explicit ComputerBar(Workbench& bench);

    /// Opens the dialog, filled in as it was last accepted.
    void askForComputer();

private:
    void refresh();

    Workbench& workbench;
    QLabel* where;
};

}  // namespace warplens
