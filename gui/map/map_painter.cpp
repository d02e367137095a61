#include "gui/map/map_painter.h"

#include "gui/arrays/array_shelf.h"
#include "gui/arrays/array_words.h"
#include "gui/map/cell_values.h"
#include "gui/map/insets.h"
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

/// The map is zoomed as a whole, and so its fonts are not.
QFont plainFont(int pixels, QFont::Weight weight = QFont::Normal) {
    QFont font = theme::textFont(pixels, weight);
    font.setPixelSize(pixels);
    return font;
}

/// Whole facts go, from the last on, before a word is cut.
QString fittingFacts(QString facts, const QFontMetrics& font, int room) {
    const QString between = " · ";
    while (font.horizontalAdvance(facts) > room && facts.contains(between)) {
        facts.truncate(facts.lastIndexOf(between));
    }
    return font.elidedText(facts, Qt::ElideRight, room);
}

/// Whether an array lies above or below the threads, and not beside them. Both must have cells.
bool isInThreadsColumn(const MapLayout& layout, uint32_t place) {
    if (!layout.sideways) {
        return true;
    }
    const auto bounds = [&](uint32_t own) {
        const auto cells = std::ranges::equal_range(
            layout.cells, own, {}, [](const MapLayout::Cell& cell) { return cell.id.place; });
        return cells.front().rect | cells.back().rect;
    };
    const QRect array = bounds(place);
    const QRect threads = bounds(CellId::threads);
    return array.left() < threads.right() && threads.left() < array.right();
}

}  // namespace

MapPainter::MapPainter(QPainter& target, const Scene& drawn, const MapLayout& laidOut,
                       ArrayShelf& arrays, const QRect& area)
    : painter(target), scene(drawn), layout(laidOut), shelf(arrays),
      visible(area.adjusted(-8, -8, 8, 8)) {}

void MapPainter::paint(const Highlight& selected, const Highlight& hovered) {
    painter.setRenderHint(QPainter::Antialiasing);
    const bool atStep = scene.step() != nullptr;
    paintAllLinks(atStep || !selected.links.empty());
    // The picture knows only where a tile came from last.
    if (!atStep) {
        paintTiles();
    }
    for (const MapLayout::Inset& inset : layout.insets) {
        if (const auto image = shelf.image(inset.place); image && inset.rect.intersects(visible)) {
            paintInset(painter, inset, *image);
        }
    }
    // Lit connectors run behind the cells, and again over them, thinly where they would hide text.
    const Highlight stepped = Highlight::ofStep(scene);
    const Highlight& linked = atStep ? stepped : selected;
    const float over = layout.smallestCell >= 14 ? 0.25F : 0.8F;
    paintLitLinks(hovered, 0.45F);
    paintLitLinks(linked, 1);
    paintCells(linked);
    paintLitLinks(hovered, 0.45F * over);
    paintLitLinks(linked, over);
    paintTexts();
    paintRings(stepped, 0.45F);
    paintRings(hovered, 0.45F);
    paintRings(selected, 1);
    if (selected.subject && !atStep) {
        paintName(*selected.subject);
    }
}

void MapPainter::paintName(CellId element) {
    const MapLayout::Cell* cell = layout.find(element);
    // A larger cell has its index beside it.
    if (cell == nullptr || cell->rect.height() >= 18) {
        return;
    }
    painter.setFont(theme::fittedFont(11, QFont::Bold));
    const ArrayPicture& array = scene.array(element.place);
    const QString name = Words::element(array, element.index);
    QRect tag(0, 0, painter.fontMetrics().horizontalAdvance(name) + 8, 16);
    // On the side that faces away from the connectors, where there is room.
    const bool isInput = !layout.sideways && cell->rect.top() < layout.cells.back().rect.top() &&
                         array.space != Space::Shared;
    const int below = cell->rect.bottom() + 6;
    const bool goesAbove = isInput || below + tag.height() > layout.size.height();
    tag.moveTo(std::clamp(cell->rect.center().x() - tag.width() / 2, 0,
                          std::max(layout.size.width() - tag.width(), 0)),
               goesAbove ? cell->rect.top() - 5 - tag.height() : below);
    painter.setPen(Qt::NoPen);
    painter.setBrush(theme::ink);
    painter.drawRoundedRect(tag, 4, 4);
    painter.setPen(theme::paper);
    painter.drawText(tag, Qt::AlignCenter, name);
}

void MapPainter::paintAllLinks(bool faded) {
    // The threads' cells come last.
    if (layout.cells.empty() || !layout.cells.back().exposed) {
        return;
    }
    std::set<Link> links;
    for (const Access& access : scene.picture().accesses) {
        const MapLayout::Cell* element = layout.find({access.array(), access.index()});
        if (element != nullptr && element->exposed &&
            layout.find({CellId::threads, access.thread()}) != nullptr) {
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
            painter.setPen(QPen(
                frame.isSlice ? theme::rule : theme::tint(theme::blockColour(frame.number), 0.75F),
                1));
            painter.setBrush(Qt::NoBrush);
            painter.drawRoundedRect(QRectF(frame.rect).adjusted(0.5, 0.5, -0.5, -0.5), radius,
                                    radius);
        }
    }
    painter.setFont(theme::codeFont());
    for (const MapLayout::Cell& cell : layout.cells) {
        if (cell.rect.intersects(visible)) {
            paintOneCell(cell, selected.cells.contains(cell.id));
        }
    }
    for (const QRect& gap : layout.gaps) {
        const int dots = gap.width() >= 12 ? 1 : 0;
        for (int dot = -dots; dot <= dots && gap.intersects(visible); ++dot) {
            painter.fillRect(QRect(gap.center() + QPoint(4 * dot, 0), QSize(2, 2)), theme::faint);
        }
    }
}

void MapPainter::paintOneCell(const MapLayout::Cell& cell, bool lit) {
    const QColor ink =
        paintCell(painter, cell.rect, cellStyle(scene, cell.id),
                  cellText(scene, cell.id, cell.showsFields ? 0 : cell.characters), lit);
    if (!cell.showsFields && !cell.showsExpected) {
        return;
    }
    const ArrayPicture& array = scene.array(cell.id.place);
    const ElementState state = elementState(array, cell.id.index);
    if (cell.showsFields) {
        paintValues(painter, cell.rect, valuesOf(array, state, false), ink);
    }
    if (cell.showsExpected && state.expected != nullptr) {
        constexpr int pixels = 10;
        const int room = static_cast<int>((cell.rect.width() + 1) / (characterWidth * pixels));
        painter.setFont(theme::fittedFont(pixels, state.wrong ? QFont::Bold : QFont::Normal));
        painter.setPen(state.wrong ? theme::error : theme::success);
        painter.drawText(QRect(cell.rect.bottomLeft(),
                               QSize(cell.rect.width(), BandMetrics::expectedHeight + 1)),
                         Qt::AlignCenter | Qt::TextDontClip,
                         Words::shortValue(*array.type, state.expected, room));
        painter.setFont(theme::fittedFont(pixels));
    }
}

void MapPainter::paintTiles() {
    for (const MapLayout::Tile& tile : layout.tiles) {
        const QColor colour = theme::blockColour(tile.block);
        if (!tile.target.isEmpty()) {
            const QRectF from = tile.source.boundingRect();
            const QRectF to = tile.target;
            painter.setPen(QPen(theme::translucent(colour, 0.35F), 1));
            painter.setBrush(theme::translucent(colour, 0.08F));
            painter.drawPolygon(layout.sideways ? QPolygonF{from.topRight(), to.topLeft(),
                                                            to.bottomLeft(), from.bottomRight()}
                                                : QPolygonF{from.bottomLeft(), to.topLeft(),
                                                            to.topRight(), from.bottomRight()});
        }
        QPainterPath outline;
        outline.addRegion(tile.source);
        painter.setPen(QPen(colour, 1.5));
        painter.setBrush(theme::tint(colour, 0.35F));
        painter.drawPath(outline.simplified());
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

    painter.setFont(theme::fittedFont(BandMetrics::labelPixels));
    for (const MapLayout::Label& label : layout.labels) {
        if (label.rect.intersects(visible)) {
            write(label.rect, label.alignment.toInt(), label.text,
                  label.outside ? theme::error : theme::muted);
        }
    }
    painter.setFont(plainFont(11, QFont::DemiBold));
    for (const MapLayout::Frame& frame : layout.frames) {
        const QRect rect(frame.rect.left() + 2, frame.rect.top() - 15, frame.rect.width(), 14);
        if (!frame.named || !rect.intersects(visible)) {
            continue;
        }
        if (frame.isSlice) {
            write(rect, fromLeft, ArrayWords::slice(static_cast<int64_t>(frame.number)),
                  theme::muted);
            continue;
        }
        const Dim3 grid = scene.shape().grid;
        for (const auto name : {&Words::block, &Words::position}) {
            // Measured on the longest name, so that all blocks are named alike.
            if (painter.fontMetrics().horizontalAdvance(
                    name(grid, scene.picture().blocks.back())) <= rect.width() - 4) {
                write(rect, fromLeft, name(grid, frame.number), theme::blockColour(frame.number));
                break;
            }
        }
    }
    for (const MapLayout::Title& title : layout.titles) {
        painter.setFont(theme::fittedFont(13, QFont::Bold));
        const QRect rest =
            title.rect.adjusted(write(title.rect, fromLeft, title.name, theme::ink) + 9, 1, 0, 0);
        painter.setFont(plainFont(11));
        write(rest, fromLeft, fittingFacts(title.facts, painter.fontMetrics(), rest.width()),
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
        const bool tiny = cell->rect.height() * theme::appearance().zoom < 10;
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
    const bool across = !isInThreadsColumn(layout, to.id.place);
    const QPointF axis = across ? QPointF(1, 0) : QPointF(0, 1);
    const QPointF ahead =
        QPointF::dotProduct(end.center() - start.center(), axis) < 0 ? -axis : axis;
    const auto reach = [across](const QRectF& rect) {
        return (across ? rect.width() : rect.height()) / 2;
    };
    const QPointF first = start.center() + ahead * reach(start);
    const QPointF last = end.center() - ahead * reach(end);
    const QPointF bend = ahead * QPointF::dotProduct(last - first, ahead) * 0.55;
    QPainterPath path(first);
    path.cubicTo(first + bend, last - bend, last);
    return path;
}

}  // namespace warplens
