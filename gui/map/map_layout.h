// Where everything on the map lies: plain lists of cells, frames and labels, for any painter.
#pragma once

#include "gui/map/band_metrics.h"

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
    };
    struct Frame {
        uint64_t block = 0;
        QRect rect;
        bool named = false;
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

    /// Both give null where there is none.
    [[nodiscard]] const Cell* find(CellId id) const;
    [[nodiscard]] const Cell* cellAt(QPoint point) const;

    /// In the order of their ids.
    std::vector<Cell> cells;
    std::vector<QRect> gaps;
    std::vector<Frame> frames;
    std::vector<Label> labels;
    std::vector<Title> titles;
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
};

}  // namespace warplens
