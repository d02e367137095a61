// Where each element of an array lies on a plane whose unit is one cell: in rows, and for a volume
// in slices side by side. A camera looks at a part of that plane.
#pragma once

#include "engine/model/model.h"

#include <QRectF>
#include <optional>

namespace warplens {

/// As in ArrayPicture: 0 where the array has no rows, or no slices.
struct Fold {
    uint64_t rowLength = 0;
    uint64_t sliceRows = 0;

    bool operator==(const Fold&) const = default;
};

/// Rounds down, so that index -1 lies at the end of row -1.
inline int64_t rowOf(int64_t index, int64_t rowLength) {
    return index / rowLength - (index % rowLength < 0 ? 1 : 0);
}

inline int64_t columnOf(int64_t index, int64_t rowLength) {
    return index % rowLength + (index % rowLength < 0 ? rowLength : 0);
}

/// Cells by row and column. `bottom` and `right` are the first that lie beyond.
struct CellRange {
    int64_t top = 0;
    int64_t bottom = 0;
    int64_t left = 0;
    int64_t right = 0;

    [[nodiscard]] bool isEmpty() const { return top >= bottom || left >= right; }
    [[nodiscard]] CellRange operator&(const CellRange& other) const;
    [[nodiscard]] CellRange operator|(const CellRange& other) const;
    [[nodiscard]] QRectF rect() const;
    bool operator==(const CellRange&) const = default;
};

class Sheet {
public:
    /// A part of one slice. Its cell lies at `shift` + (column, row).
    struct Part {
        int64_t slice = 0;
        QPointF shift;
        CellRange cells;
    };

    /// A cell stands for `cellElements` elements. There are rows for what is touched outside the
    /// array, and far indices share the outermost.
    Sheet(uint64_t length, Fold fold, uint32_t cellElements, const Stretches& outside);

    [[nodiscard]] QRectF bounds() const;
    [[nodiscard]] QRectF cellOf(int64_t index) const;
    [[nodiscard]] int64_t indexOf(int64_t row, int64_t column) const {
        return row * rowLength + column * group;
    }
    [[nodiscard]] std::optional<int64_t> indexAt(QPointF point) const;
    [[nodiscard]] std::vector<Part> partsIn(const QRectF& area) const;
    /// Few rectangles that cover just these indices.
    [[nodiscard]] std::vector<QRectF> areasOf(const Stretches& stretches) const;

    int64_t rowLength;
    int64_t group;
    int64_t columns;
    int64_t rows;
    int64_t sliceRows;
    int64_t slices = 1;

private:
    [[nodiscard]] Part wholeSlice(int64_t slice) const;
    [[nodiscard]] int64_t shownRow(int64_t row) const;
    [[nodiscard]] int64_t sliceOf(int64_t row) const;

    int64_t rowsBefore = 0;
    int64_t rowsAfter = 0;
    int64_t across = 1;
    int64_t gap = 0;
};

struct Camera {
    /// Shows all of `area`, with cells of at most `largest` pixels.
    static Camera fitting(const QRectF& area, const QRectF& screen, double largest);

    [[nodiscard]] QPointF toScreen(QPointF point) const {
        return screen.center() + (point - centre) * scale;
    }
    [[nodiscard]] QRectF toScreen(const QRectF& area) const {
        return {toScreen(area.topLeft()), area.size() * scale};
    }
    [[nodiscard]] QPointF toSheet(QPointF point) const {
        return centre + (point - screen.center()) / scale;
    }
    [[nodiscard]] QRectF seen() const { return {toSheet(screen.topLeft()), screen.size() / scale}; }

    QRectF screen;
    QPointF centre;
    /// Pixels for a cell.
    double scale = 1;
};

}  // namespace warplens
