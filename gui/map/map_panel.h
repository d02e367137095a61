// The map with what goes around it: the legend, zoom, paging through blocks, and a word where
// there is nothing to draw.
#pragma once

#include <QFrame>

class QLabel;
class QPushButton;
class QSpinBox;

namespace warplens {

class Legend;
class MapView;
class Workbench;

class MapPanel : public QFrame {
    Q_OBJECT
public:
    explicit MapPanel(Workbench& bench);

private:
    QWidget* makePager();
    void refresh();
    void refreshLegend();
    void turnPage(int direction);
    [[nodiscard]] QString placeholderText() const;

    Workbench& workbench;
    MapView* view;
    Legend* legend;
    QLabel* placeholder;
    QLabel* notice;
    QLabel* pageText;
    QSpinBox* firstBlock;
    QWidget* pager;
    QPushButton* zoomOut;
    QPushButton* fit;
    /// The last page may be short, so going back takes the length of an earlier one.
    uint64_t pageLength = 1;
};

}  // namespace warplens
