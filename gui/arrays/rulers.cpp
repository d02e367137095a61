#include "gui/arrays/rulers.h"

#include "gui/arrays/array_words.h"
#include "gui/theme/theme.h"

#include <QPainter>
#include <bit>
#include <cmath>

namespace warplens {
namespace {

QFont rulerFont() {
    return theme::codeFont(10);
}

/// A power of two, as the sizes of blocks and tiles are.
int64_t cellsPerLabel(double pixels, const Camera& camera) {
    return static_cast<int64_t>(
        std::bit_ceil(static_cast<uint64_t>(std::ceil(pixels / camera.scale))));
}

/// A matrix has row numbers, and a folded array the index with which each row starts.
QString rowLabel(const ArrayImage& image, const Sheet::Part& part, int64_t row) {
    const Sheet& sheet = image.sheet();
    return QString::number(image.isMatrix() ? row - part.slice * sheet.sliceRows
                                            : sheet.indexOf(row, 0));
}

QString columnLabel(const ArrayImage& image, int64_t column) {
    return (image.isMatrix() ? "" : "+") + QString::number(column);
}

void nameSlice(QPainter& painter, const Sheet::Part& part, const QRectF& area) {
    const QString name = ArrayWords::slice(part.slice);
    const QFontMetrics metrics = painter.fontMetrics();
    const QString text =
        metrics.horizontalAdvance(name) + 12 < area.width() ? name : QString::number(part.slice);
    const QRectF rect(area.topLeft(),
                      QSizeF(metrics.horizontalAdvance(text) + 6, metrics.height()));
    if (rect.width() * 1.5 <= area.width() && rect.height() * 2 <= area.height()) {
        painter.fillRect(rect, theme::translucent(theme::paper, 0.85F));
        painter.drawText(rect, Qt::AlignCenter, text);
    }
}

}  // namespace

QMargins rulerMargins(const ArrayImage& image) {
    const QFontMetrics metrics(rulerFont());
    const int widest = metrics.horizontalAdvance(rowLabel(image, {}, image.sheet().rows) + '0');
    return {widest + 12, metrics.height() + 2, 4, 0};
}

void paintRulers(QPainter& painter, const ArrayImage& image, const Camera& camera,
                 const QRect& frame) {
    // Painted over and not clipped, since an SVG file knows no clipping.
    for (const QRect& margin : QRegion(frame) - camera.screen.toRect()) {
        painter.fillRect(margin, theme::paper);
    }
    painter.setFont(rulerFont());
    painter.setPen(theme::muted);
    const Sheet& sheet = image.sheet();
    const double height = painter.fontMetrics().height();
    const double width = painter.fontMetrics().horizontalAdvance(columnLabel(image, sheet.columns));
    const int64_t rowStep = cellsPerLabel(1.4 * height, camera);
    const int64_t columnStep = cellsPerLabel(width + 14, camera);
    const QRectF shown = camera.toScreen(sheet.bounds()) & camera.screen;
    // Slices in one row or column of the sheet share their numbers.
    double lowest = -height;
    double rightmost = -width;
    for (const Sheet::Part& part : sheet.partsIn(camera.seen())) {
        const auto centreOf = [&](int64_t row, int64_t column) {
            return camera.toScreen(CellRange{row, row + 1, column, column + 1}.rect().center() +
                                   part.shift);
        };
        const int64_t firstRow = part.slice * sheet.sliceRows;
        const CellRange& cells = part.cells;
        for (int64_t row = cells.top + columnOf(firstRow - cells.top, rowStep); row < cells.bottom;
             row += rowStep) {
            const double middle = centreOf(row, 0).y();
            if (middle >= lowest + height && middle >= shown.top() && middle <= shown.bottom()) {
                painter.drawText(QRectF(0, middle - height / 2, shown.left() - 5, height),
                                 Qt::AlignRight | Qt::AlignVCenter, rowLabel(image, part, row));
                lowest = middle;
            }
        }
        for (int64_t column = cells.left + columnOf(-cells.left, columnStep); column < cells.right;
             column += columnStep) {
            const double middle = centreOf(0, column).x();
            if (middle >= rightmost + width + 4 && middle >= shown.left() &&
                middle <= shown.right()) {
                painter.drawText(
                    QRectF(middle - width, shown.top() - height - 2, 2 * width, height),
                    Qt::AlignCenter, columnLabel(image, column));
                rightmost = middle;
            }
        }
        if (sheet.slices > 1) {
            nameSlice(painter, part,
                      camera.toScreen(cells.rect().translated(part.shift)) & camera.screen);
        }
    }
}

Camera minimapCamera(const ArrayImage& image, const QRectF& corner) {
    constexpr double largest = 12;
    return Camera::fitting(image.sheet().bounds(), corner, largest);
}

void paintMinimap(QPainter& painter, const ArrayImage& image, const Camera& camera,
                  const QRectF& corner) {
    painter.setPen(QPen(theme::faint, 1));
    painter.setBrush(theme::paper);
    painter.drawRect(corner.adjusted(-5, -5, 4, 4));
    const Camera far = minimapCamera(image, corner);
    image.paint(painter, far);

    QRectF seen = far.toScreen(camera.seen() & image.sheet().bounds());
    const QPointF centre = seen.center();
    seen.setSize(seen.size().expandedTo({7, 7}));
    seen.moveCenter(centre);
    painter.setBrush(Qt::NoBrush);
    for (const QPen& pen : {QPen(theme::paper, 4), QPen(theme::accent, 2)}) {
        painter.setPen(pen);
        painter.drawRect(seen);
    }
}

void paintRings(QPainter& painter, const ArrayImage& image, const Camera& camera,
                const std::vector<int64_t>& indices) {
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(theme::ink, 2));
    painter.setBrush(Qt::NoBrush);
    for (const int64_t index : indices) {
        const QRectF cell = camera.toScreen(image.sheet().cellOf(index));
        const double reach = std::max(0.0, (19 - cell.width()) / 2);
        if (cell.intersects(camera.screen)) {
            painter.drawRoundedRect(cell.adjusted(-reach, -reach, reach - 1, reach - 1), 4, 4);
        }
        // Far away, a finding's further elements would be a blot.
        if (reach > 0) {
            break;
        }
    }
    painter.restore();
}

}  // namespace warplens
