#include "gui/compare/compared_map.h"

#include "gui/map/close_up.h"
#include "gui/map/map_painter.h"
#include "gui/theme/theme.h"

#include <QMouseEvent>
#include <QPainter>

namespace warplens {

ComparedMap::ComparedMap(ArrayShelf& arrays) : shelf(arrays) {
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Expanding);
    theme::onChange(this, [this] { arrange(); });
}

void ComparedMap::showScene(std::shared_ptr<const Scene> drawn,
                            std::map<CellId, Difference> marks) {
    scene = std::move(drawn);
    differing = std::move(marks);
    lit = {};
    arrange();
}

void ComparedMap::light(const std::string& array, int64_t index) {
    lit = {};
    for (const uint32_t place : scene ? scene->placesSeenFrom(0) : std::vector<uint32_t>()) {
        if (scene->array(place).name == array) {
            lit = focusOn(*scene, {place, index});
        }
    }
    update();
}

QRect ComparedMap::rectOf(CellId cell) const {
    const MapLayout::Cell* found = laidOut.find(cell);
    return found != nullptr ? QTransform::fromScale(scale, scale).mapRect(found->rect) : QRect();
}

void ComparedMap::arrange() {
    laidOut = {};
    if (scene && scene->drawnThreads() > 0 && isVisible()) {
        // It has half the map's usual room, so it is laid out a little larger and then shrunk.
        const qreal wanted = 0.85 * theme::appearance().zoom;
        Focus differences;
        if (!differing.empty()) {
            differences.elements = {
                scene->elementRef(differing.begin()->first.place, differing.begin()->first.index)};
        }
        for (const bool isCloseUp : {false, true}) {
            std::vector<Band> bands =
                makeBands(*scene, scopeFor(*scene, differences, {}, isCloseUp), shelf);
            // The shelf has the images of the shown run alone.
            for (Band& band : bands) {
                band.inset.reset();
            }
            laidOut = MapLayout(*scene, bands, size() / wanted, cellSizes.back());
            const auto agrees = [this](const Band& band) {
                const uint32_t place = band.groups.front().origin.place;
                const auto first = differing.lower_bound({place, INT64_MIN});
                return first == differing.end() || first->first.place != place;
            };
            // Matrices that differ get all the room, where the whole map leaves them too little.
            if (constexpr int roomyCell = 10;
                laidOut.smallestCell < roomyCell &&
                std::ranges::any_of(
                    bands, [&](const Band& band) { return band.isMatrix() && !agrees(band); })) {
                std::erase_if(bands, agrees);
                laidOut = MapLayout(*scene, bands, size() / wanted, cellSizes.back());
            }
            if (constexpr int legibleCell = 6; laidOut.smallestCell >= legibleCell) {
                break;
            }
        }
        scale = std::min(
            {wanted, 1.0 * width() / laidOut.size.width(), 1.0 * height() / laidOut.size.height()});
    }
    update();
}

void ComparedMap::resizeEvent(QResizeEvent* /*event*/) {
    arrange();
}

void ComparedMap::showEvent(QShowEvent* /*event*/) {
    arrange();
}

void ComparedMap::mousePressEvent(QMouseEvent* event) {
    const MapLayout::Cell* cell = laidOut.cellAt(event->pos() / scale);
    const bool isElement = cell != nullptr && !cell->id.isThread();
    emit clicked(isElement ? scene->array(cell->id.place).name : "",
                 isElement ? cell->id.index : 0);
}

void ComparedMap::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    if (laidOut.cells.empty()) {
        painter.setPen(theme::muted);
        painter.drawText(rect(), Qt::AlignCenter, tr("This run has no picture of the launch."));
        return;
    }
    painter.scale(scale, scale);
    MapPainter(painter, *scene, laidOut, shelf, QRect({}, laidOut.size))
        .paint(Highlight(*scene, lit), {});
    painter.setRenderHint(QPainter::Antialiasing);
    for (const MapLayout::Cell& cell : laidOut.cells) {
        const auto difference = differing.find(cell.id);
        if (difference == differing.end()) {
            continue;
        }
        const bool isReal = difference->second == Difference::Real;
        constexpr int signSize = 12;
        const bool hasRoom = cell.rect.width() > signSize + 4;
        painter.setPen(
            QPen(theme::codeKeyword, hasRoom ? 2 : 1, isReal ? Qt::SolidLine : Qt::DashLine));
        painter.setBrush(Qt::NoBrush);
        painter.drawRoundedRect(cell.rect, 2, 2);
        if (hasRoom) {
            const QRect sign(cell.rect.left() - 2, cell.rect.top() - 6, signSize, signSize);
            painter.setBrush(theme::codeKeyword);
            painter.drawEllipse(sign);
            painter.setPen(theme::paper);
            painter.setFont(theme::fittedFont(signSize, QFont::Bold));
            painter.drawText(sign, Qt::AlignCenter, isReal ? "≠" : "≈");
        }
    }
}

}  // namespace warplens
