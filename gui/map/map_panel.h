// The map with what goes around it: the legend, zoom, paging through blocks, and a word where
// there is nothing to draw.
#pragma once

#include <QFrame>

class QLabel;
class QPushButton;
class QSpinBox;

namespace warplens {

class ArrayShelf;
class Legend;
class MapView;
class Workbench;

class MapPanel : public QFrame {
    Q_OBJECT
public:
    MapPanel(Workbench& bench, ArrayShelf& shelf);

private:
    QWidget* makePager();
    void refresh();
    void refreshLegend();
    [[nodiscard]] std::optional<uint64_t> pageBeside(int direction) const;
    [[nodiscard]] QString placeholderText() const;

    Workbench& workbench;
    MapView* view;
    Legend* legend;
    QLabel* placeholder;
    QLabel* notice;
    QLabel* pageText;
    QSpinBox* firstBlock;
    QPushButton* earlier;
    QPushButton* later;
    QWidget* pager;
    QPushButton* zoomOut;
    QPushButton* fit;
    QPushButton* closeUp;
    QPushButton* folds;
};

}  // namespace warplens
