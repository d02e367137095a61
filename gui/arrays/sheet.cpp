#include "gui/arrays/sheet.h"

#include "engine/model/regions.h"

#include <algorithm>
#include <cmath>
#include <map>

namespace warplens {
namespace {

constexpr int64_t mostSlices = 4096;

double real(int64_t number) {
    return static_cast<double>(number);
}

}  // namespace

CellRange CellRange::operator&(const CellRange& other) const {
    return {std::max(top, other.top), std::min(bottom, other.bottom), std::max(left, other.left),
            std::min(right, other.right)};
}

CellRange CellRange::operator|(const CellRange& other) const {
    if (isEmpty()) {
        return other;
    }
    return {std::min(top, other.top), std::max(bottom, other.bottom), std::min(left, other.left),
            std::max(right, other.right)};
}

QRectF CellRange::rect() const {
    return {real(left), real(top), real(right - left), real(bottom - top)};
}

Sheet::Sheet(uint64_t length, Fold fold, uint32_t cellElements, const Stretches& outside)
    : rowLength(std::max<int64_t>(static_cast<int64_t>(fold.rowLength), 1)),
      group(cellElements != 0 && rowLength % cellElements == 0 ? cellElements : 1),
      columns(rowLength / group),
      rows(std::max<int64_t>(static_cast<int64_t>(divideUp(length, rowLength)), 1)),
      sliceRows(rows) {
    if (fold.sliceRows != 0 && std::cmp_less(fold.sliceRows, rows) &&
        divideUp(rows, fold.sliceRows) <= mostSlices) {
        sliceRows = static_cast<int64_t>(fold.sliceRows);
        slices = static_cast<int64_t>(divideUp(rows, sliceRows));
        gap = std::max<int64_t>(std::min(columns, sliceRows) / 5, 1);
        // Views are about twice as wide as high.
        const double wide = std::sqrt(2 * real(slices * (sliceRows + gap)) / real(columns + gap));
        across = std::clamp<int64_t>(std::llround(wide), 1, slices);
        across = static_cast<int64_t>(divideUp(slices, divideUp(slices, across)));
    }
    if (!outside.bounds.empty()) {
        const int64_t most = std::max<int64_t>(sliceRows / 2, 4);
        rowsBefore = -std::clamp<int64_t>(rowOf(outside.bounds.front(), rowLength), -most, 0);
        rowsAfter = std::clamp<int64_t>(rowOf(outside.bounds.back() - 1, rowLength) + 1, rows,
                                        rows + most) -
                    rows;
    }
}

Sheet::Part Sheet::wholeSlice(int64_t slice) const {
    const int64_t top = slice * sliceRows;
    return {
        slice,
        {real(slice % across * (columns + gap)), real(slice / across * (sliceRows + gap) - top)},
        {slice == 0 ? -rowsBefore : top, slice == slices - 1 ? rows + rowsAfter : top + sliceRows,
         0, columns}};
}

int64_t Sheet::shownRow(int64_t row) const {
    return std::clamp(row, -rowsBefore, rows + rowsAfter - 1);
}

int64_t Sheet::sliceOf(int64_t row) const {
    return std::clamp<int64_t>(row / sliceRows, 0, slices - 1);
}

QRectF Sheet::bounds() const {
    QRectF all;
    for (const int64_t slice :
         {int64_t{0}, across - 1, (slices - 1) / across * across, slices - 1}) {
        const Part part = wholeSlice(slice);
        all |= part.cells.rect().translated(part.shift);
    }
    return all;
}

QRectF Sheet::cellOf(int64_t index) const {
    const int64_t row = shownRow(rowOf(index, rowLength));
    const QPointF corner(real(columnOf(index, rowLength) / group), real(row));
    return {corner + wholeSlice(sliceOf(row)).shift, QSizeF(1, 1)};
}

std::optional<int64_t> Sheet::indexAt(QPointF point) const {
    const std::vector<Part> parts = partsIn({std::floor(point.x()), std::floor(point.y()), 1, 1});
    if (parts.empty()) {
        return std::nullopt;
    }
    return indexOf(parts.front().cells.top, parts.front().cells.left);
}

std::vector<Sheet::Part> Sheet::partsIn(const QRectF& area) const {
    std::vector<Part> parts;
    for (int64_t slice = 0; slice < slices; ++slice) {
        Part part = wholeSlice(slice);
        const QRectF own = area.translated(-part.shift);
        part.cells =
            part.cells &
            CellRange{std::llround(std::floor(own.top())), std::llround(std::ceil(own.bottom())),
                      std::llround(std::floor(own.left())), std::llround(std::ceil(own.right()))};
        if (!part.cells.isEmpty()) {
            parts.push_back(part);
        }
    }
    return parts;
}

std::vector<QRectF> Sheet::areasOf(const Stretches& stretches) const {
    std::vector<QRectF> areas;
    // By its sides, the latest area, which the next may continue downwards.
    std::map<std::pair<double, double>, size_t> latest;
    const auto add = [&](CellRange cells) {
        if (cells.isEmpty()) {
            return;
        }
        cells = {shownRow(cells.top), shownRow(cells.bottom - 1) + 1, cells.left, cells.right};
        for (int64_t slice = sliceOf(cells.top); slice <= sliceOf(cells.bottom - 1); ++slice) {
            const Part part = wholeSlice(slice);
            const QRectF area = (cells & part.cells).rect().translated(part.shift);
            const auto [above, isNew] = latest.try_emplace({area.left(), area.right()}, 0);
            if (!isNew && areas[above->second].bottom() >= area.top()) {
                areas[above->second] |= area;
            } else {
                above->second = areas.size();
                areas.push_back(area);
            }
        }
    };
    for (size_t at = 0; at + 1 < stretches.bounds.size(); at += 2) {
        const int64_t first = stretches.bounds[at];
        const int64_t last = stretches.bounds[at + 1] - 1;
        const CellRange ends{rowOf(first, rowLength), rowOf(last, rowLength) + 1,
                             columnOf(first, rowLength) / group,
                             columnOf(last, rowLength) / group + 1};
        if (ends.bottom - 1 == ends.top) {
            add(ends);
            continue;
        }
        add({ends.top, ends.top + 1, ends.left, columns});
        add({ends.top + 1, ends.bottom - 1, 0, columns});
        add({ends.bottom - 1, ends.bottom, 0, ends.right});
    }
    return areas;
}

Camera Camera::fitting(const QRectF& area, const QRectF& screen, double largest) {
    const QSizeF room = screen.size().expandedTo({1, 1});
    return {screen, area.center(),
            std::min({room.width() / area.width(), room.height() / area.height(), largest})};
}

}  // namespace warplens
