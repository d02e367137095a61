// The measures of one band at one cell size, and the choice of sizes that fills a given room.
#pragma once

#include "gui/map/band.h"

#include <QRect>
#include <span>

namespace warplens {

/// The cell sizes that the map uses, in pixels with the gap, largest first.
inline constexpr std::array cellSizes{56, 50, 44, 40, 36, 33, 30, 28, 26, 24, 22, 20, 18,
                                      16, 14, 12, 10, 9,  8,  7,  6,  5,  4,  3,  2};

struct BandMetrics {
    static constexpr int titleHeight = 21;
    static constexpr int labelHeight = 13;
    static constexpr int labelPixels = 9;
    static constexpr int expectedHeight = 15;

    BandMetrics(const Band& measured, int cellSize, int room);

    /// Within a group's frame.
    [[nodiscard]] QRect cellRect(int entry) const;
    /// Within the band's body.
    [[nodiscard]] QRect groupRect(int group) const;
    [[nodiscard]] bool isSingleRow() const { return rows == 1 && groupRows == 1; }
    [[nodiscard]] int height() const {
        return body.height() + (band->title.isEmpty() || titleBeside ? 0 : titleHeight);
    }
    /// How many characters a cell shows; 0 where the band's texts do not fit.
    [[nodiscard]] int characters() const;

    const Band* band;
    int size;
    QSize pitch;
    int gap;
    int columns = 1;
    int rows = 1;
    /// Extra room between warps, sideways and downwards.
    QSize warpGap{0, 0};
    /// Room for an index over each row of cells, for row headings, and for column headings.
    int strip = 0;
    int gutter = 0;
    int header = 0;
    /// Room for the expected value below each cell, and for a struct's names before each row.
    int below = 0;
    int names = 0;
    /// A struct's cells have a line for each field.
    bool showsFields = false;
    /// Room inside a block's frame, over it for its name, and between frames.
    int padding = 0;
    int caption = 0;
    int spacing = 0;
    QSize frame;
    int groupColumns = 1;
    int groupRows = 1;
    /// The groups and the inset together.
    QSize body;
    QRect inset;
    /// A few cells leave room for the title beside them.
    bool titleBeside = false;

private:
    void wrapThreads(int count, int room);
    void wrap(int wanted, int room);
    void addInset(int room);

    QPoint groupsAt;
    /// A little room follows each so many rows.
    int layerRows = 0;
};

/// The largest cells with which the bands, stacked, fit into `room`, and none below `smallest`.
std::vector<BandMetrics> fitBands(std::span<const Band> bands, QSize room, int smallest);

}  // namespace warplens
