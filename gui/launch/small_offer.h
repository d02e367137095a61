// For a launch that is too big to watch: how long it will take, and ways to run it small.
#pragma once

#include <QWidget>

class QLabel;
class QPushButton;

namespace warplens {

class Workbench;

class SmallOffer : public QWidget {
    Q_OBJECT
public:
    explicit SmallOffer(Workbench& bench);

private:
    void refresh();

    Workbench& workbench;
    QLabel* text;
    QPushButton* wholeProgram;
    std::string kernel;
};

}  // namespace warplens
