// Where everything on the map lies: plain lists of cells, frames and labels, for any painter.
#pragma once

#include "gui/map/band_metrics.h"

#include <QRegion>

namespace warplens {

class MapLayout {
public:
    struct Cell {
        CellId id;
        QRect rect;
        /// Its band is a single row right beside the other end of its connectors.
        bool exposed = false;
        /// The room for its text.
        int characters = 0;
        bool showsFields = false;
        /// Its expected value stands below it.
        bool showsExpected = false;
    };
    struct Frame {
        /// A block, or a slice.
        uint64_t number = 0;
        bool isSlice = false;
        QRect rect;
        bool named = false;
    };
    struct Inset {
        uint32_t place = 0;
        QRect rect;
        Band::Inset content;
    };
    /// The cells of a global array that a block's shared array was loaded from.
    struct Tile {
        uint64_t block = 0;
        QRegion source;
        /// Empty where the tile is not beside its source.
        QRect target;
    };
    struct Label {
        QString text;
        QRect rect;
        Qt::Alignment alignment;
        bool outside = false;
    };
    struct Title {
        QString name;
        QString facts;
        QRect rect;
    };

    MapLayout() = default;
    /// Grows past `room` where even cells of the size `smallest` do not fit.
    MapLayout(const Scene& scene, const std::vector<Band>& bands, QSize room, int smallest);

    /// These give null where there is none.
    [[nodiscard]] const Cell* find(CellId id) const;
    [[nodiscard]] const Cell* cellAt(QPoint point) const;
    /// The nearest cell of the same array, or thread, straight below; above for a direction of -1.
    [[nodiscard]] const Cell* cellBelow(CellId id, int direction) const;

    /// In the order of their ids.
    std::vector<Cell> cells;
    std::vector<QRect> gaps;
    std::vector<Frame> frames;
    std::vector<Label> labels;
    std::vector<Title> titles;
    std::vector<Inset> insets;
    std::vector<Tile> tiles;
    QSize size;
    /// Inputs, threads and outputs run from left to right, and not from top to bottom.
    bool sideways = false;
    int smallestCell = cellSizes.front();

private:
    /// What a band needs to know of its neighbours.
    struct Setting {
        bool exposed = false;
        bool textBelow = false;
    };

    void stack(const Scene& scene, const std::vector<BandMetrics>& bands, const QRect& area);
    void place(const Scene& scene, const BandMetrics& metrics, const QRect& area, Setting setting);
    void labelIndices(const Scene& scene, const BandMetrics& metrics, QPoint origin, int shift);
    void labelHeadings(const BandMetrics& metrics, QPoint origin);
    void labelFields(const BandMetrics& metrics, QPoint origin);
    void sortCells();
    void traceTiles(const Scene& scene, const Band& band);
};

}  // namespace warplens
