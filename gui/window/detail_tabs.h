// The panels that open when asked for: the inspector, the plots and the program's output. Given
// the room, the inspector stands beside the others.
#pragma once

#include <QFrame>

class QTabWidget;

namespace warplens {

class Workbench;

class DetailTabs : public QFrame {
    Q_OBJECT
public:
    explicit DetailTabs(Workbench& bench);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    void refresh();

    Workbench& workbench;
    QTabWidget* tabs;
    QWidget* inspector;
    QWidget* output;
    uint64_t lastClick = 0;
};

}  // namespace warplens
