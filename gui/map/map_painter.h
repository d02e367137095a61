// Draws a laid-out map, on the screen or on any other paint device.
#pragma once

#include "gui/map/highlight.h"
#include "gui/map/map_layout.h"

class QPainter;
class QPainterPath;

namespace warplens {

class MapPainter {
public:
    /// Only what lies in `area` is drawn.
    MapPainter(QPainter& target, const Scene& drawn, const MapLayout& laidOut, ArrayShelf& arrays,
               const QRect& area);

    void paint(const Highlight& selected, const Highlight& hovered);

private:
    void paintAllLinks(bool faded);
    void paintCells(const Highlight& selected);
    void paintOneCell(const MapLayout::Cell& cell, bool lit);
    void paintTiles();
    void paintName(CellId element);
    void paintTexts();
    void paintLitLinks(const Highlight& highlight, float opacity);
    void paintRings(const Highlight& highlight, float opacity);
    void paintLink(const Link& link, qreal width, float opacity);
    [[nodiscard]] QPainterPath curve(const MapLayout::Cell& from, const MapLayout::Cell& to) const;

    QPainter& painter;
    const Scene& scene;
    const MapLayout& layout;
    ArrayShelf& shelf;
    QRect visible;
};

}  // namespace warplens
