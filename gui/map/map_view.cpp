#include "gui/map/map_view.h"

#include "gui/map/map_painter.h"
#include "gui/state/workbench.h"
#include "gui/theme/theme.h"
#include "gui/theme/widgets.h"
#include "gui/theme/words.h"

#include <QMouseEvent>
#include <QPainter>
#include <QScrollBar>
#include <QToolTip>

namespace warplens {

MapView::MapView(Workbench& bench) : workbench(bench) {
    setObjectName("mapView");
    setAccessibleName(tr("Map of threads and elements"));
    setFrameShape(QFrame::NoFrame);
    viewport()->setMouseTracking(true);
    horizontalScrollBar()->setSingleStep(24);
    verticalScrollBar()->setSingleStep(24);
    connect(&workbench, &Workbench::changed, this, &MapView::refresh);
    connect(&workbench, &Workbench::documentSwitched, this, &MapView::fit);
}

QRect MapView::reveal(CellId cell) {
    const MapLayout::Cell* found = laidOut.find(cell);
    if (found == nullptr) {
        return {};
    }
    const auto bringIn = [](QScrollBar* bar, int from, int to) {
        if (from < bar->value() || to > bar->value() + bar->pageStep()) {
            bar->setValue((from + to - bar->pageStep()) / 2);
        }
    };
    bringIn(horizontalScrollBar(), found->rect.left(), found->rect.right());
    bringIn(verticalScrollBar(), found->rect.top(), found->rect.bottom());
    return found->rect.translated(-scrolled());
}

void MapView::zoomIn() {
    const auto larger =
        std::ranges::find_if(cellSizes.rbegin(), cellSizes.rend(),
                             [this](int size) { return size >= laidOut.smallestCell * 1.4; });
    zoomTo(larger != cellSizes.rend() ? *larger : cellSizes.front());
}

void MapView::zoomOut() {
    const auto* smaller =
        std::ranges::find_if(cellSizes, [this](int size) { return size * 1.4 <= smallestCell; });
    zoomTo(smaller != cellSizes.end() ? *smaller : cellSizes.back());
    if (laidOut.smallestCell > smallestCell) {
        fit();
    }
}

void MapView::paintEvent(QPaintEvent* event) {
    QPainter painter(viewport());
    painter.fillRect(event->rect(), theme::paper);
    if (!scene) {
        return;
    }
    const QRect area = event->rect().translated(scrolled());
    painter.translate(-scrolled());
    MapPainter(painter, *scene, laidOut, area).paint(selected, hovered);
    if (dimmed) {
        painter.fillRect(area, theme::veil);
    }
}

void MapView::resizeEvent(QResizeEvent* /*event*/) {
    arrange();
}

void MapView::mousePressEvent(QMouseEvent* event) {
    if (event->button() == Qt::LeftButton && scene) {
        select(cellAt(event->pos()));
    }
}

void MapView::mouseMoveEvent(QMouseEvent* event) {
    hover(cellAt(event->pos()));
}

void MapView::wheelEvent(QWheelEvent* event) {
    if (!event->modifiers().testFlag(Qt::ControlModifier)) {
        QAbstractScrollArea::wheelEvent(event);
        return;
    }
    const QPoint pointer = event->position().toPoint();
    const std::optional<CellId> anchor = cellAt(pointer);
    if (event->angleDelta().y() > 0) {
        zoomIn();
    } else if (event->angleDelta().y() < 0) {
        zoomOut();
    }
    if (const MapLayout::Cell* cell = anchor ? laidOut.find(*anchor) : nullptr) {
        horizontalScrollBar()->setValue(cell->rect.center().x() - pointer.x());
        verticalScrollBar()->setValue(cell->rect.center().y() - pointer.y());
    }
}

void MapView::keyPressEvent(QKeyEvent* event) {
    const int key = event->key();
    if (!scene || laidOut.cells.empty() ||
        (key != Qt::Key_Left && key != Qt::Key_Right && key != Qt::Key_Escape)) {
        QAbstractScrollArea::keyPressEvent(event);
    } else if (key == Qt::Key_Escape) {
        select(std::nullopt);
    } else if (std::optional<CellId> cell = focusedCell()) {
        cell->index += key == Qt::Key_Left ? -1 : 1;
        if (laidOut.find(*cell) != nullptr) {
            select(cell);
        }
    } else {
        select(CellId{});
    }
}

bool MapView::viewportEvent(QEvent* event) {
    if (event->type() == QEvent::Leave) {
        hover(std::nullopt);
    } else if (event->type() == QEvent::ToolTip) {
        const auto* help = static_cast<QHelpEvent*>(event);
        const std::optional<CellId> cell = cellAt(help->pos());
        QToolTip::showText(help->globalPos(), cell ? plainToolTip(describe(*cell)) : QString(),
                           this);
        return true;
    }
    return QAbstractScrollArea::viewportEvent(event);
}

void MapView::refresh() {
    const RunResult& result = workbench.result();
    const Focus& focus = workbench.focus();
    const bool newScene = result.scene != scene;
    if (!newScene && focus == shownFocus && result.stale == dimmed) {
        return;
    }
    const bool clicked = focus.click != shownFocus.click;
    const bool otherBlock = focus.block() != shownFocus.block();
    scene = result.scene;
    shownFocus = focus;
    dimmed = result.stale;
    selected = scene ? Highlight(*scene, focus) : Highlight();
    const bool allShown = std::ranges::all_of(
        selected.cells, [this](CellId cell) { return laidOut.find(cell) != nullptr; });
    // Only a thread says whose shared arrays to show, or an element of one.
    if (newScene || !allShown || (otherBlock && !focus.threads.empty())) {
        hover(std::nullopt);
        bands = scene ? makeBands(*scene, focus) : std::vector<Band>();
        arrange();
    }
    if (clicked || focus.click == 0) {
        revealFocus();
    }
    viewport()->update();
}

void MapView::arrange() {
    // Measured without scroll bars, so that their coming and going cannot change the layout.
    const QSize room = maximumViewportSize();
    laidOut = scene ? MapLayout(*scene, bands, room, smallestCell) : MapLayout();
    const auto span = [](QScrollBar* bar, int whole, int available, int seen) {
        bar->setPageStep(seen);
        bar->setRange(0, whole > available ? whole - seen : 0);
    };
    span(horizontalScrollBar(), laidOut.size.width(), room.width(), viewport()->width());
    span(verticalScrollBar(), laidOut.size.height(), room.height(), viewport()->height());
    viewport()->update();
    emit layoutChanged();
}

void MapView::revealFocus() {
    if (const std::optional<CellId> cell = focusedCell()) {
        reveal(*cell);
    }
}

void MapView::zoomTo(int size) {
    smallestCell = size;
    arrange();
    revealFocus();
}

void MapView::hover(std::optional<CellId> cell) {
    if (cell != hoveredCell) {
        hoveredCell = cell;
        hovered = cell ? Highlight(*scene, focusOn(*scene, *cell)) : Highlight();
        viewport()->setCursor(cell ? Qt::PointingHandCursor : Qt::ArrowCursor);
        viewport()->update();
    }
}

void MapView::select(std::optional<CellId> cell) {
    const Focus focus = cell ? focusOn(*scene, *cell) : Focus();
    workbench.selection().select(focus.threads, focus.elements);
}

QPoint MapView::scrolled() const {
    return {horizontalScrollBar()->value(), verticalScrollBar()->value()};
}

std::optional<CellId> MapView::cellAt(QPoint point) const {
    const MapLayout::Cell* cell = laidOut.cellAt(point + scrolled());
    return cell != nullptr ? std::optional(cell->id) : std::nullopt;
}

std::optional<CellId> MapView::focusedCell() const {
    if (scene && !shownFocus.elements.empty()) {
        if (const auto place = scene->placeOf(shownFocus.elements.front())) {
            return CellId{*place, shownFocus.elements.front().index};
        }
    }
    if (scene && !shownFocus.threads.empty()) {
        if (const auto drawn = scene->drawnThread(shownFocus.threads.front())) {
            return CellId{CellId::threads, *drawn};
        }
    }
    return std::nullopt;
}

QString MapView::describe(CellId cell) const {
    if (!cell.isThread()) {
        return Words::elementWithValue(scene->array(cell.place), cell.index);
    }
    const ThreadRef thread = scene->threadRef(cell.index);
    return Words::thread(scene->shape(), thread) + '\n' + Words::lane(thread);
}

}  // namespace warplens
