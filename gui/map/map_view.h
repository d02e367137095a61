// The map itself: it scrolls, zooms, and turns clicks and arrow keys into a selection.
#pragma once

#include "gui/map/highlight.h"
#include "gui/map/map_layout.h"

#include <QAbstractScrollArea>

namespace warplens {

class Workbench;

class MapView : public QAbstractScrollArea {
    Q_OBJECT
public:
    explicit MapView(Workbench& bench);

    /// Null where there is none.
    [[nodiscard]] const Scene* shownScene() const { return scene.get(); }
    [[nodiscard]] const MapLayout& mapLayout() const { return laidOut; }
    [[nodiscard]] const Highlight& highlight() const { return selected; }
    [[nodiscard]] bool isDimmed() const { return dimmed; }
    [[nodiscard]] bool isZoomed() const { return smallestCell != cellSizes.back(); }
    /// Scrolls a cell into view, and tells where it then is in the viewport.
    QRect reveal(CellId cell);

    void zoomIn();
    void zoomOut();
    void fit() { zoomTo(cellSizes.back()); }

signals:
    void layoutChanged();

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    bool viewportEvent(QEvent* event) override;

private:
    void refresh();
    void arrange();
    void revealFocus();
    void zoomTo(int size);
    void hover(std::optional<CellId> cell);
    void select(std::optional<CellId> cell);
    [[nodiscard]] QPoint scrolled() const;
    [[nodiscard]] std::optional<CellId> cellAt(QPoint point) const;
    [[nodiscard]] std::optional<CellId> focusedCell() const;
    [[nodiscard]] QString describe(CellId cell) const;

    Workbench& workbench;
    std::shared_ptr<const Scene> scene;
    Focus shownFocus;
    bool dimmed = false;
    std::vector<Band> bands;
    MapLayout laidOut;
    int smallestCell = cellSizes.back();
    Highlight selected;
    Highlight hovered;
    std::optional<CellId> hoveredCell;
};

}  // namespace warplens
