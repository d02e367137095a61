#include "gui/time/glyph_button.h"

#include "gui/theme/theme.h"
#include "gui/theme/widgets.h"

#include <QPainter>

namespace warplens {

GlyphButton::GlyphButton(Glyph shown, const QString& name) : glyph(shown) {
    setObjectName(name);
    withRole(this, "small");
    setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
}

void GlyphButton::setGlyph(Glyph shown) {
    if (std::exchange(glyph, shown) != shown) {
        update();
    }
}

QSize GlyphButton::sizeHint() const {
    return {theme::px(glyph == Glyph::Play || glyph == Glyph::Pause ? 34 : 26), theme::px(25)};
}

void GlyphButton::paintEvent(QPaintEvent* event) {
    QPushButton::paintEvent(event);
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.translate(QRectF(rect()).center());
    const qreal unit = height() / 25.0;
    painter.scale(glyph == Glyph::Start || glyph == Glyph::Back ? -unit : unit, unit);
    const bool plays = glyph == Glyph::Play || glyph == Glyph::Pause;
    const QColor ink = plays ? theme::accent : theme::ink;
    const QColor colour = isEnabled() ? ink : theme::faint;
    painter.setPen(QPen(colour, plays ? 2.6 : 1.7, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    if (glyph == Glyph::Pause) {
        painter.drawLine(QPointF(-3, -4.5), QPointF(-3, 4.5));
        painter.drawLine(QPointF(3, -4.5), QPointF(3, 4.5));
    } else if (glyph == Glyph::Play) {
        painter.setBrush(colour);
        painter.drawPolygon(QPolygonF({{-3, -4.2}, {4.2, 0}, {-3, 4.2}}));
    } else if (glyph == Glyph::Back || glyph == Glyph::Forward) {
        painter.drawPolyline(QPolygonF({{-2, -4.5}, {2.5, 0}, {-2, 4.5}}));
    } else {
        painter.drawPolyline(QPolygonF({{-4, -4.5}, {0.5, 0}, {-4, 4.5}}));
        painter.drawLine(QPointF(4, -4.5), QPointF(4, 4.5));
    }
}

}  // namespace warplens
