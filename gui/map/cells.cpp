#include "gui/map/cells.h"

#include "gui/theme/theme.h"
#include "gui/theme/words.h"

#include <QPaintEngine>
#include <QPainter>
#include <cmath>

namespace warplens {
namespace {

/// Below this height there is room for one sign, and none for borders.
constexpr int detailedHeight = 11;

/// Thousands of cells are filled like this. On whole pixels, antialiasing changes only the time.
void fillPlainly(QPainter& painter, const QRectF& rect, const QColor& fill) {
    const QRectF pixels = painter.deviceTransform().mapRect(rect);
    const bool isAligned = painter.paintEngine()->type() == QPaintEngine::Raster &&
                           painter.testRenderHint(QPainter::Antialiasing) &&
                           pixels == pixels.toRect();
    if (isAligned) {
        painter.setRenderHint(QPainter::Antialiasing, false);
    }
    painter.fillRect(rect, fill);
    if (isAligned) {
        painter.setRenderHint(QPainter::Antialiasing);
    }
}

void paintBox(QPainter& painter, const QRectF& rect, const QColor& fill,
              const QPen& pen = Qt::NoPen) {
    if (rect.height() < detailedHeight && pen.style() == Qt::NoPen) {
        fillPlainly(painter, rect, fill);
        return;
    }
    const qreal inset = pen.style() == Qt::NoPen ? 0 : pen.widthF() / 2;
    const qreal radius = std::min(5.0, rect.height() / 7);
    painter.setPen(pen);
    painter.setBrush(fill);
    painter.drawRoundedRect(rect.adjusted(inset, inset, -inset, -inset), radius, radius);
}

QRectF squareAround(QPointF centre, qreal reach) {
    return {centre - QPointF(reach, reach), QSizeF(2 * reach, 2 * reach)};
}

void paintCross(QPainter& painter, const QRectF& square, qreal width) {
    painter.setPen(QPen(theme::error, width, Qt::SolidLine, Qt::RoundCap));
    painter.drawLine(square.topLeft(), square.bottomRight());
    painter.drawLine(square.bottomLeft(), square.topRight());
}

void paintPolygon(QPainter& painter, const QPolygonF& polygon, const QColor& colour) {
    painter.setPen(Qt::NoPen);
    painter.setBrush(colour);
    painter.drawPolygon(polygon);
}

void paintDiamond(QPainter& painter, QPointF centre, qreal reach) {
    const QPointF across(reach, 0);
    const QPointF down(0, reach);
    paintPolygon(painter, {centre - across, centre - down, centre + across, centre + down},
                 theme::error);
}

void paintUnequal(QPainter& painter, const QRectF& square, const QColor& colour) {
    const QPointF third(0, square.height() / 3);
    const QPointF lean(square.width() / 5, 0);
    const QPointF middle(square.width() / 2, 0);
    painter.setPen(QPen(colour, 1.1));
    painter.drawLine(square.topLeft() + third, square.topRight() + third);
    painter.drawLine(square.bottomLeft() - third, square.bottomRight() - third);
    painter.drawLine(square.topLeft() + middle + lean, square.bottomLeft() + middle - lean);
}

Look threadLook(const Scene& scene, uint32_t drawn) {
    if (const StepState* step = scene.step()) {
        constexpr std::array looks{Look::AbsentThread, Look::Thread,        Look::RunningThread,
                                   Look::MaskedThread, Look::WaitingThread, Look::AbsentThread};
        return looks.at(static_cast<size_t>(step->lanes[drawn]));
    }
    if (scene.isIdle(drawn)) {
        return Look::IdleThread;
    }
    return scene.strays(drawn) ? Look::StrayThread : Look::Thread;
}

/// Gives the colour for the text.
QColor paintThread(QPainter& painter, const QRectF& rect, const CellStyle& style, bool lit) {
    if (style.look == Look::AbsentThread) {
        const bool detailed = rect.height() >= detailedHeight;
        paintBox(painter, rect, detailed ? theme::paper : theme::inputCell,
                 detailed ? QPen(theme::faint, 1, Qt::DotLine) : QPen(Qt::NoPen));
        return theme::faint;
    }
    if (style.look == Look::MaskedThread) {
        const qreal inset = rect.height() / 9;
        paintBox(painter, rect, theme::rule);
        painter.setPen(QPen(theme::muted, 1));
        painter.drawLine(rect.bottomLeft() + QPointF(inset, -inset),
                         rect.topRight() + QPointF(-inset, inset));
        return theme::muted;
    }
    if (style.look == Look::WaitingThread) {
        paintBox(painter, rect, theme::tint(style.colour, 0.2F));
        painter.fillRect(rect.adjusted(0, std::floor(rect.height() * 0.84), 0, 0), theme::ink);
        return theme::ink;
    }
    // At a step a solid cell means one that runs, and the selection has only its ring.
    lit = lit || style.look == Look::RunningThread;
    if (style.look == Look::IdleThread) {
        painter.setPen(QPen(lit ? style.colour : theme::faint, 1));
        painter.setBrush(lit ? style.colour : theme::paper);
        painter.drawEllipse(squareAround(rect.center(), rect.height() * 0.46 - 0.5));
        return lit ? theme::paper : theme::muted;
    }
    const float strength =
        (rect.height() < detailedHeight ? 0.42F : 0.2F) + (style.shaded ? 0.14F : 0);
    paintBox(painter, rect, lit ? style.colour : theme::tint(style.colour, strength));
    if (style.look == Look::StrayThread) {
        const qreal side = std::clamp(rect.height() * 0.36, std::min(rect.height(), 5.0), 11.0);
        const QPointF corner = rect.bottomRight();
        paintPolygon(painter, {corner, corner - QPointF(side, 0), corner - QPointF(0, side)},
                     theme::error);
    }
    return lit ? theme::paper : theme::ink;
}

/// Gives the colour for the text.
QColor paintElement(QPainter& painter, const QRectF& rect, const CellStyle& style, bool lit) {
    const bool detailed = rect.height() >= detailedHeight;
    switch (style.look) {
    case Look::Outside:
        paintBox(painter, rect, theme::tint(theme::error, detailed ? 0.05F : 0.14F),
                 detailed ? QPen(theme::error, 1, Qt::DashLine) : QPen(Qt::NoPen));
        paintCross(painter, squareAround(rect.center(), rect.height() * (detailed ? 0.15 : 0.34)),
                   detailed ? 1.5 : 1);
        return theme::error;
    case Look::Race:
        if (rect.height() < 17) {
            paintBox(painter, rect, theme::tint(theme::error, 0.16F));
            paintDiamond(painter, rect.center(), std::max(3.0, rect.height() * 0.5));
            return Qt::transparent;
        }
        paintBox(painter, rect, theme::tint(theme::error, 0.1F), QPen(theme::error, 1.5));
        paintDiamond(painter, rect.topRight() + QPointF(-2, 2),
                     std::min(6.5, rect.height() * 0.26));
        return theme::error;
    case Look::ReadUnset: {
        paintBox(painter, rect, theme::tint(theme::warning, 0.16F),
                 detailed ? QPen(theme::warning, 1.5) : QPen(Qt::NoPen));
        const qreal side = detailed ? rect.height() * 0.42 : rect.height();
        const QPointF corner = rect.topLeft();
        paintPolygon(painter, {corner, corner + QPointF(side, 0), corner + QPointF(0, side)},
                     theme::warning);
        return theme::warning;
    }
    case Look::Wrong:
        if (rect.height() < 17) {
            paintBox(painter, rect, theme::error);
            if (rect.height() >= 7) {
                paintUnequal(painter, squareAround(rect.center(), rect.height() * 0.3),
                             theme::paper);
            }
            return Qt::transparent;
        }
        paintBox(painter, rect, theme::tint(theme::error, 0.06F), QPen(theme::error, 1.5));
        paintBox(painter, squareAround(rect.topRight() + QPointF(-3, 3), 4.5), theme::error);
        paintUnequal(painter, squareAround(rect.topRight() + QPointF(-3, 3), 3.2), theme::paper);
        return theme::error;
    case Look::NeverWritten:
        paintBox(painter, rect, theme::paper, detailed ? QPen(theme::rule, 1) : QPen(Qt::NoPen));
        paintHatching(painter, rect);
        return theme::muted;
    case Look::Written:
        paintBox(painter, rect, theme::tint(style.colour, detailed && !lit ? 0.2F : 0.42F));
        return theme::ink;
    default: {
        const QColor plain = detailed ? theme::inputCell : theme::rule;
        paintBox(painter, rect, lit ? theme::tint(theme::accent, 0.25F) : plain);
        return theme::ink;
    }
    }
}

}  // namespace

void paintHatching(QPainter& painter, const QRectF& rect) {
    if (rect.height() < 4) {
        // Too small for a stroke of its own, it takes its part of a pattern across all cells.
        painter.fillRect(rect, QBrush(theme::muted, Qt::BDiagPattern));
        return;
    }
    painter.setPen(QPen(rect.height() < detailedHeight
                            ? theme::muted
                            : theme::tint(theme::faint, rect.height() < 20 ? 0.9F : 0.6F),
                        1));
    const qreal width = rect.width();
    const qreal height = rect.height();
    const qreal step = height < detailedHeight ? height : 6;
    for (int line = 1; line * step < width + height - 2; ++line) {
        const qreal along = line * step;
        painter.drawLine(
            rect.topLeft() + QPointF(std::min(along, width), std::max(0.0, along - width)),
            rect.topLeft() + QPointF(std::max(0.0, along - height), std::min(along, height)));
    }
}

int cellFontPixels(int height) {
    return height < 13 ? 0 : std::clamp(height * 2 / 5 + 1, 9, 16);
}

std::optional<CellId> originOf(const Scene& scene, CellId cell) {
    if (cell.isThread() || isOutside(scene.array(cell.place), cell.index) ||
        cell.index >= std::ssize(scene.array(cell.place).origins)) {
        return std::nullopt;
    }
    const ElementRef origin = scene.array(cell.place).origins[cell.index];
    const std::optional<uint32_t> place = origin.index >= 0 ? scene.placeOf(origin) : std::nullopt;
    return place ? std::optional(CellId{*place, origin.index}) : std::nullopt;
}

Look lookOf(const ElementState& state) {
    if (state.outside || state.race) {
        return state.outside ? Look::Outside : Look::Race;
    }
    if (state.readUnset || state.neverWritten) {
        return state.readUnset ? Look::ReadUnset : Look::NeverWritten;
    }
    if (state.wrong) {
        return Look::Wrong;
    }
    return state.writer ? Look::Written : Look::Input;
}

QColor lookColour(Look look) {
    if (look == Look::NeverWritten) {
        return theme::muted;
    }
    return look == Look::ReadUnset ? theme::warning : theme::error;
}

CellStyle cellStyle(const Scene& scene, CellId cell) {
    if (cell.isThread()) {
        const ThreadRef thread = scene.threadRef(cell.index);
        return {threadLook(scene, cell.index), theme::blockColour(thread.block),
                thread.thread / lanesPerWarp % 2 == 1};
    }
    const ElementState state = elementState(scene.array(cell.place), cell.index);
    return {lookOf(state), state.writer ? theme::blockColour(*state.writer) : QColor()};
}

QString cellText(const Scene& scene, CellId cell, int room) {
    if (room == 0) {
        return {};
    }
    if (cell.isThread()) {
        const Dim3 block = scene.shape().block;
        const Dim3 last = block.position(block.count() - 1);
        const auto name = [&](Dim3 at) {
            return block.dimensions() == 1 ? QString::number(at.x)
                                           : QString("%1,%2").arg(at.x).arg(at.y);
        };
        // Either all of a block's threads have their number, or none.
        return name(last).size() <= room ? name(block.position(scene.threadRef(cell.index).thread))
                                         : QString();
    }
    const ArrayPicture& array = scene.array(cell.place);
    const ElementState state = elementState(array, cell.index);
    if (state.bytes == nullptr) {
        return state.readUnset ? "?" : "";
    }
    return Words::shortValue(*array.type, state.bytes, room);
}

QColor paintCell(QPainter& painter, const QRect& rect, const CellStyle& style, const QString& text,
                 bool lit) {
    const QColor ink = style.look <= Look::StrayThread ? paintThread(painter, rect, style, lit)
                                                       : paintElement(painter, rect, style, lit);
    if (!text.isEmpty()) {
        const int pixels = cellFontPixels(rect.height());
        if (painter.font().pixelSize() != pixels) {
            painter.setFont(theme::fittedFont(pixels));
        }
        painter.setPen(ink);
        painter.drawText(rect, Qt::AlignCenter | Qt::TextDontClip, text);
    }
    return ink;
}

}  // namespace warplens
