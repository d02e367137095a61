// The map itself: it scrolls, zooms, and turns clicks and arrow keys into a selection.
#pragma once

#include "gui/map/highlight.h"
#include "gui/map/map_layout.h"

#include <QAbstractScrollArea>

namespace warplens {

class ArrayShelf;
class Workbench;

class MapView : public QAbstractScrollArea {
    Q_OBJECT
public:
    MapView(Workbench& bench, ArrayShelf& arrays);

    /// Null where there is none.
    [[nodiscard]] const Scene* shownScene() const { return scene.get(); }
    [[nodiscard]] const MapLayout& mapLayout() const { return laidOut; }
    [[nodiscard]] const Highlight& highlight() const { return selected; }
    [[nodiscard]] bool isDimmed() const { return dimmed; }
    [[nodiscard]] bool isZoomed() const { return smallestCell != cellSizes.back(); }
    /// All drawn blocks together would have cells too small to read.
    [[nodiscard]] bool isCrowded() const { return crowded; }
    /// The blocks of the close-up; empty where all drawn ones are shown.
    [[nodiscard]] const std::vector<uint64_t>& closeUpBlocks() const { return scope.blocks; }
    /// Scrolls a cell into view, and tells where it then is in the viewport.
    QRect reveal(CellId cell);

    void zoomIn();
    void zoomOut();
    void fit() { zoomTo(cellSizes.back()); }
    /// Holds for this document, in place of the map's own choice.
    void setCloseUp(bool wanted);

signals:
    void layoutChanged();

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    bool viewportEvent(QEvent* event) override;

private:
    void refresh();
    void rebuild();
    void arrange();
    void adopt(MapLayout fresh);
    void sharpenInsets();
    [[nodiscard]] QSize room() const;
    [[nodiscard]] MapScope wantedScope() const;
    void revealFocus();
    void zoomTo(int size);
    void hover(std::optional<CellId> cell);
    void select(std::optional<CellId> cell);
    [[nodiscard]] QPoint scrolled() const;
    [[nodiscard]] QPoint toMap(QPoint point) const;
    [[nodiscard]] const MapLayout::Inset* insetAt(QPoint point) const;
    [[nodiscard]] std::optional<CellId> cellAt(QPoint point) const;
    [[nodiscard]] std::optional<CellId> focusedCell() const;
    [[nodiscard]] QString describe(CellId cell) const;

    Workbench& workbench;
    ArrayShelf& shelf;
    /// The layout is that of the whole launch, at any step.
    std::shared_ptr<const Scene> whole;
    std::shared_ptr<const Scene> scene;
    MapScope scope;
    QSize measuredRoom;
    bool crowded = false;
    /// A finding or a step calls for a close-up, until there is another picture.
    bool closeUpCalled = false;
    std::optional<bool> closeUpChosen;
    /// Where a drag has hold of the map.
    std::optional<QPoint> grabbed;
    bool dragged = false;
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
