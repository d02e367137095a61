// The panels that open when asked for or relevant: the inspector, the plots and the program's
// output. Given the room, the inspector stands beside the others.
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
    /// The tab to show until the user picks one; null where the result gives no reason to change.
    [[nodiscard]] QWidget* mostTellingTab() const;

    Workbench& workbench;
    QTabWidget* tabs;
    QWidget* inspector;
    QWidget* indexPlot;
    QWidget* output;
    bool tabChosen = false;
    uint64_t lastClick = 0;
};

}  // namespace warplens
