#include "gui/host/arrows.h"

#include "gui/theme/theme.h"

#include <QPainter>

namespace warplens {

void paintArrow(QPainter& painter, const QPainterPath& path, const QColor& colour, qreal width,
                Qt::PenStyle style) {
    painter.strokePath(path, QPen(colour, width, style, Qt::FlatCap));
    const qreal size = theme::px(4) + width;
    painter.save();
    painter.translate(path.currentPosition());
    painter.rotate(-path.angleAtPercent(0.99));
    painter.setPen(Qt::NoPen);
    painter.setBrush(colour);
    painter.drawPolygon(QPolygonF({{1, 0}, {-size, size * 0.62}, {-size, -size * 0.62}}));
    painter.restore();
}

QPainterPath bend(QPointF from, QPointF to) {
    const qreal middle = (from.x() + to.x()) / 2;
    const qreal straight = to.x() + (from.x() < to.x() ? -1 : 1) * theme::px(6);
    QPainterPath path(from);
    path.cubicTo({middle, from.y()}, {middle, to.y()}, {straight, to.y()});
    path.lineTo(to);
    return path;
}

void paintText(QPainter& painter, const QRectF& rect, const QString& text, const QFont& font,
               const QColor& colour, Qt::Alignment side) {
    painter.setFont(font);
    painter.setPen(colour);
    painter.drawText(rect, static_cast<int>(side | Qt::AlignVCenter),
                     QFontMetricsF(font).elidedText(text, Qt::ElideRight, rect.width()));
}

QColor gpuColour(uint32_t device) {
    // The first colour of blocks is too near the accent, which marks what has just changed.
    return theme::blockColour(device + 1);
}

}  // namespace warplens
