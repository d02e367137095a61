// The part of the map's layout that puts indices, headings and names beside the cells.
#include "gui/map/map_layout.h"

#include "gui/theme/words.h"

#include <bit>

namespace warplens {

void MapLayout::labelIndices(const Scene& scene, const BandMetrics& metrics, QPoint origin,
                             int shift) {
    const Band& band = *metrics.band;
    const ArrayPicture& array = scene.array(band.groups.front().origin.place);
    QRect taken;
    for (int at = 0; at < std::ssize(band.entries); ++at) {
        const int64_t index = band.entries[at];
        if (index == gapEntry) {
            continue;
        }
        const QString text = QString::number(index);
        const int width = static_cast<int>(text.size()) * 11 / 2 + 3;
        const QRect cell = metrics.cellRect(at).translated(origin);
        const QRect rect(cell.left() + (cell.width() - width) / 2,
                         cell.top() - metrics.strip + shift, width, metrics.strip);
        const bool afterGap = at == 0 || band.entries[at - 1] == gapEntry;
        const auto step =
            std::bit_ceil(static_cast<unsigned>((width - 1) / metrics.pitch.width() + 1));
        if ((afterGap || index % step == 0) && !rect.intersects(taken)) {
            labels.push_back({text, rect, Qt::AlignCenter, isOutside(array, index)});
            taken = rect;
        }
    }
}

void MapLayout::labelHeadings(const BandMetrics& metrics, QPoint origin) {
    const Band& band = *metrics.band;
    const auto every = [](int needed, int pitch) {
        return static_cast<int>(std::bit_ceil(static_cast<unsigned>((needed - 1) / pitch + 1)));
    };
    for (int row = 0; row < metrics.rows; row += every(12, metrics.pitch.height())) {
        const int at = row * metrics.columns;
        const int64_t number = band.isMatrix() ? band.rowNumbers[row] : band.entries[at];
        const QRect cell = metrics.cellRect(at).translated(origin);
        if (number != gapEntry) {
            labels.push_back(
                {band.role == Band::Role::Threads ? Words::warp(at) : QString::number(number),
                 {cell.left() - metrics.gutter - metrics.names, cell.center().y() - 5,
                  metrics.gutter - 4, 12},
                 Qt::AlignRight | Qt::AlignVCenter});
        }
    }
    if (!band.isMatrix()) {
        return;
    }
    const int width = static_cast<int>(QString::number(band.columnNumbers.back()).size()) * 6 + 4;
    for (int column = 0; column < metrics.columns; column += every(width, metrics.pitch.width())) {
        const QRect cell = metrics.cellRect(column).translated(origin);
        if (band.columnNumbers[column] != gapEntry) {
            labels.push_back({QString::number(band.columnNumbers[column]),
                              {cell.left() + (cell.width() - width) / 2,
                               cell.top() - metrics.header, width, metrics.header},
                              Qt::AlignCenter});
        }
    }
}

void MapLayout::labelFields(const BandMetrics& metrics, QPoint origin) {
    const QStringList& fields = metrics.band->fields;
    for (int row = 0; metrics.showsFields && row < metrics.rows; ++row) {
        const QRect cell = metrics.cellRect(row * metrics.columns).translated(origin);
        const int height = (cell.height() - 2) / static_cast<int>(fields.size());
        QRect line(cell.left() - metrics.names, cell.top() + 1, metrics.names - 4, height);
        for (const QString& name : fields) {
            labels.push_back({name, line, Qt::AlignRight | Qt::AlignVCenter});
            line.translate(0, height);
        }
    }
}

}  // namespace warplens
