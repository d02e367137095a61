// What the host's two pictures draw alike.
#pragma once

#include <QColor>
#include <QPainterPath>

class QPainter;

namespace warplens {

/// With a head at the path's end.
void paintArrow(QPainter& painter, const QPainterPath& path, const QColor& colour, qreal width,
                Qt::PenStyle style = Qt::SolidLine);
/// It leaves and arrives level.
QPainterPath bend(QPointF from, QPointF to);
/// Elided to the rectangle's width.
void paintText(QPainter& painter, const QRectF& rect, const QString& text, const QFont& font,
               const QColor& colour, Qt::Alignment side = Qt::AlignHCenter);
QColor gpuColour(uint32_t device);

}  // namespace warplens
