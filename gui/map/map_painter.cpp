#include "gui/map/map_painter.h"

#include "gui/map/cells.h"
#include "gui/theme/theme.h"
#include "gui/theme/words.h"

#include <QPainter>
#include <QPainterPath>

namespace warplens {
namespace {

/// More connectors than these would be a tangle, in which the lit cells alone say more.
constexpr size_t mostBackgroundLinks = 200;
constexpr size_t mostLitLinks = 48;
constexpr size_t fewLinks = 8;

}  // namespace

MapPainter::MapPainter(QPainter& target, const Scene& drawn, const MapLayout& laidOut,
                       const QRect& area)
    : painter(target), scene(drawn), layout(laidOut), visible(area.adjusted(-8, -8, 8, 8)) {}

void MapPainter::paint(const Highlight& selected, const Highlight& hovered) {
    painter.setRenderHint(QPainter::Antialiasing);
    paintAllLinks(!selected.links.empty());
    // Lit connectors run behind the cells, and again over them, thinly where they would hide text.
    const float over = layout.smallestCell >= 14 ? 0.25F : 0.8F;
    paintLitLinks(hovered, 0.45F);
    paintLitLinks(selected, 1);
    paintCells(selected);
    paintLitLinks(hovered, 0.45F * over);
    paintLitLinks(selected, over);
    paintRings(hovered, 0.45F);
    paintRings(selected, 1);
    paintTexts();
}

void MapPainter::paintAllLinks(bool faded) {
    const MapLayout::Cell* firstThread = layout.find({CellId::threads, 0});
    if (firstThread == nullptr || !firstThread->exposed) {
        return;
    }
    std::set<Link> links;
    for (const Access& access : scene.picture().accesses) {
        const MapLayout::Cell* element = layout.find({access.array(), access.index()});
        if (element != nullptr && element->exposed) {
            links.insert({access.thread(), element->id});
        }
        if (links.size() > mostBackgroundLinks) {
            return;
        }
    }
    for (const Link& link : links) {
        paintLink(link, 1.1, faded ? 0.3F : 0.55F);
    }
}

void MapPainter::paintCells(const Highlight& selected) {
    for (const MapLayout::Frame& frame : layout.frames) {
        if (frame.rect.intersects(visible)) {
            const qreal radius = std::min(7.0, frame.rect.height() / 5.0);
            painter.setPen(QPen(theme::tint(theme::blockColour(frame.block), 0.75F), 1));
            painter.setBrush(Qt::NoBrush);
            painter.drawRoundedRect(QRectF(frame.rect).adjusted(0.5, 0.5, -0.5, -0.5), radius,
                                    radius);
        }
    }
    painter.setFont(theme::codeFont());
    for (const MapLayout::Cell& cell : layout.cells) {
        if (cell.rect.intersects(visible)) {
            paintCell(painter, cell.rect, cellStyle(scene, cell.id),
                      cellText(scene, cell.id, cell.characters), selected.cells.contains(cell.id));
        }
    }
    for (const QRect& gap : layout.gaps) {
        const int dots = gap.width() >= 12 ? 1 : 0;
        for (int dot = -dots; dot <= dots && gap.intersects(visible); ++dot) {
            painter.fillRect(QRect(gap.center() + QPoint(4 * dot, 0), QSize(2, 2)), theme::faint);
        }
    }
}

void MapPainter::paintTexts() {
    // On a patch of paper, since connectors pass behind.
    const auto write = [this](const QRect& rect, int flags, const QString& text,
                              const QColor& ink) {
        const QRect used = painter.boundingRect(rect, flags, text);
        painter.fillRect(used.adjusted(-1, 2, 1, -2), theme::translucent(theme::paper, 0.8F));
        painter.setPen(ink);
        painter.drawText(rect, flags | Qt::TextDontClip, text);
        return used.width();
    };
    constexpr int fromLeft = Qt::AlignLeft | Qt::AlignVCenter;

    painter.setFont(theme::codeFont(BandMetrics::labelPixels));
    for (const MapLayout::Label& label : layout.labels) {
        if (label.rect.intersects(visible)) {
            write(label.rect, label.alignment.toInt(), label.text,
                  label.outside ? theme::error : theme::muted);
        }
    }
    painter.setFont(theme::textFont(11, QFont::DemiBold));
    for (const MapLayout::Frame& frame : layout.frames) {
        const QRect rect(frame.rect.left() + 2, frame.rect.top() - 15, frame.rect.width(), 14);
        if (!frame.named || !rect.intersects(visible)) {
            continue;
        }
        const Dim3 grid = scene.shape().grid;
        for (const auto name : {&Words::block, &Words::position}) {
            // Measured on the longest name, so that all blocks are named alike.
            if (painter.fontMetrics().horizontalAdvance(
                    name(grid, scene.picture().blocks.back())) <= rect.width()) {
                write(rect, fromLeft, name(grid, frame.block), theme::blockColour(frame.block));
                break;
            }
        }
    }
    for (const MapLayout::Title& title : layout.titles) {
        painter.setFont(theme::codeFont(13, QFont::Bold));
        const QRect rest =
            title.rect.adjusted(write(title.rect, fromLeft, title.name, theme::ink) + 9, 1, 0, 0);
        painter.setFont(theme::textFont(11));
        write(rest, fromLeft,
              painter.fontMetrics().elidedText(title.facts, Qt::ElideRight, rest.width()),
              theme::muted);
    }
}

void MapPainter::paintLitLinks(const Highlight& highlight, float opacity) {
    const bool few = highlight.links.size() <= fewLinks;
    if (highlight.links.size() <= mostLitLinks) {
        for (const Link& link : highlight.links) {
            paintLink(link, few ? 2 : 1.2, few ? opacity : opacity * 0.6F);
        }
    }
}

void MapPainter::paintRings(const Highlight& highlight, float opacity) {
    const QColor ink = theme::translucent(theme::ink, opacity);
    painter.setBrush(Qt::NoBrush);
    painter.setPen(QPen(ink, 1.8));
    for (const CellId id : highlight.cells) {
        const MapLayout::Cell* cell = layout.find(id);
        if (cell == nullptr || !cell->rect.intersects(visible)) {
            continue;
        }
        const bool tiny = cell->rect.height() < 10;
        if (tiny && highlight.links.size() > fewLinks) {
            painter.fillRect(cell->rect, ink);
            continue;
        }
        // A ring around a tiny cell is wider than the cell, or nobody would find it.
        const qreal reach = tiny ? 2.5 : 0.5;
        const qreal radius = std::min(5.0, cell->rect.height() / 6.0) + reach;
        painter.drawRoundedRect(QRectF(cell->rect).adjusted(-reach, -reach, reach, reach), radius,
                                radius);
    }
}

void MapPainter::paintLink(const Link& link, qreal width, float opacity) {
    const MapLayout::Cell* thread = layout.find({CellId::threads, link.thread});
    const MapLayout::Cell* element = layout.find(link.element);
    if (thread != nullptr && element != nullptr) {
        const QColor colour = cellStyle(scene, link.element).isMistake()
                                  ? theme::error
                                  : cellStyle(scene, thread->id).colour;
        painter.strokePath(curve(*thread, *element),
                           QPen(theme::translucent(colour, opacity), width));
    }
}

QPainterPath MapPainter::curve(const MapLayout::Cell& from, const MapLayout::Cell& to) const {
    const QRectF start(from.rect);
    const QRectF end(to.rect);
    const QPointF axis = layout.sideways ? QPointF(1, 0) : QPointF(0, 1);
    const QPointF ahead =
        QPointF::dotProduct(end.center() - start.center(), axis) < 0 ? -axis : axis;
    const auto reach = [this](const QRectF& rect) {
        return (layout.sideways ? rect.width() : rect.height()) / 2;
    };
    const QPointF first = start.center() + ahead * reach(start);
    const QPointF last = end.center() - ahead * reach(end);
    const QPointF bend = ahead * QPointF::dotProduct(last - first, ahead) * 0.55;
    QPainterPath path(first);
    path.cubicTo(first + bend, last - bend, last);
    return path;
}

}  // namespace warplens
