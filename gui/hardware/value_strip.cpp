#include "gui/hardware/value_strip.h"

#include "gui/theme/theme.h"

#include <QPainter>
#include <algorithm>

namespace warplens {
namespace {

constexpr int valuePixels = 11;
constexpr int padding = 4;
constexpr int gap = 3;

QString differenceSign(Difference difference) {
    if (difference == Difference::None) {
        return {};
    }
    return difference == Difference::Real ? "≠" : "≈";
}

void paintCell(QPainter& painter, const QRectF& box, const ValueStrip::Cell& cell) {
    const bool same = cell.difference == Difference::None;
    const bool real = cell.difference == Difference::Real;
    const QColor colour = real ? theme::error : theme::warning;
    painter.setPen(same ? QPen(Qt::NoPen) : QPen(colour, 1, real ? Qt::SolidLine : Qt::DashLine));
    painter.setBrush(same ? theme::inputCell : theme::tint(colour, real ? 0.12F : 0.05F));
    painter.drawRoundedRect(box, 3, 3);

    const QRectF inside = box.adjusted(padding, 1, -padding, -1);
    const auto write = [&](const QString& text, Qt::Alignment side) {
        painter.drawText(
            inside, static_cast<int>(side),
            painter.fontMetrics().elidedText(text, Qt::ElideMiddle, qRound(inside.width())));
    };
    painter.setFont(theme::codeFont(valuePixels - 1));
    painter.setPen(theme::muted);
    write(cell.name, Qt::AlignTop);
    painter.setFont(theme::codeFont(valuePixels));
    painter.setPen(same ? theme::ink : colour);
    write(cell.value, Qt::AlignBottom);
    // In front of the value, the sign would say that the element is not that value.
    write(differenceSign(cell.difference), Qt::AlignBottom | Qt::AlignRight);
}

}  // namespace

ValueStrip::ValueStrip(std::vector<Cell> telling, int characters)
    : cells(std::move(telling)),
      cellWidth(
          QFontMetrics(theme::codeFont(valuePixels)).horizontalAdvance(QString(characters, '0')) +
          2 * padding + 2) {
    setFixedHeight(theme::px(32));
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    QStringList spoken;
    for (const Cell& cell : cells) {
        spoken << (cell.name + " = " + cell.value + ' ' + differenceSign(cell.difference))
                      .simplified();
    }
    setAccessibleName(spoken.join(", "));
}

void ValueStrip::paintEvent(QPaintEvent* /*event*/) {
    const int each = std::min(cellWidth, width());
    std::vector<Cell> drawn = cells;
    drawn.resize(std::min<size_t>(cells.size(), (width() + gap) / (each + gap)));
    std::ranges::sort(drawn, {}, &Cell::index);
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    QRectF box(0.5, 0.5, each - 1, height() - 1);
    for (const Cell& cell : drawn) {
        paintCell(painter, box, cell);
        box.translate(each + gap, 0);
    }
}

}  // namespace warplens
