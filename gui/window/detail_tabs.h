// The panels that open when asked for or relevant: the inspector, the plots, the program's output
// and the hardware's results. Given the room, the inspector stands beside the others.
#pragma once

#include <QFrame>

class QTabWidget;

namespace warplens {

class Workbench;

class DetailTabs : public QFrame {
    Q_OBJECT
public:
    explicit DetailTabs(Workbench& bench);

signals:
    /// A trial has come into view, or gone; it needs more room than the other tabs.
    void roomWanted(bool wanted);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    void refresh();
    void placeInspector();
    void askForRoom();
    /// The tab to show until the user picks one; null where the result gives no reason to change.
    [[nodiscard]] QWidget* mostTellingTab() const;

    Workbench& workbench;
    QTabWidget* tabs;
    QWidget* inspector;
    QWidget* indexPlot;
    QWidget* output;
    QWidget* hardware;
    bool hasRoom = false;
    bool tabChosen = false;
    uint64_t lastClick = 0;
};

}  // namespace warplens
