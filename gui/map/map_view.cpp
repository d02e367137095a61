#include "gui/map/map_view.h"

#include "gui/arrays/array_shelf.h"
#include "gui/arrays/array_words.h"
#include "gui/map/close_up.h"
#include "gui/map/insets.h"
#include "gui/map/map_painter.h"
#include "gui/state/workbench.h"
#include "gui/theme/theme.h"
#include "gui/theme/widgets.h"
#include "gui/theme/words.h"

#include <QApplication>
#include <QMouseEvent>
#include <QPainter>
#include <QScrollBar>
#include <QToolTip>

namespace warplens {
namespace {

/// The map is laid out in pixels of its own, which the text zoom enlarges.
QRect zoomed(const QRect& rect) {
    const double zoom = theme::appearance().zoom;
    return QRectF(QPointF(rect.topLeft()) * zoom, QSizeF(rect.size()) * zoom).toRect();
}

}  // namespace

MapView::MapView(Workbench& bench, ArrayShelf& arrays) : workbench(bench), shelf(arrays) {
    setObjectName("mapView");
    setAccessibleName(tr("Map of threads and elements"));
    setFrameShape(QFrame::NoFrame);
    viewport()->setMouseTracking(true);
    horizontalScrollBar()->setSingleStep(24);
    verticalScrollBar()->setSingleStep(24);
    connect(&workbench, &Workbench::changed, this, &MapView::refresh);
    connect(&workbench, &Workbench::stepped, this, &MapView::refresh);
    connect(&workbench, &Workbench::documentSwitched, this, [this] {
        closeUpChosen.reset();
        fit();
    });
    connect(&shelf, &ArrayShelf::refolded, this, &MapView::rebuild);
    connect(&shelf, &ArrayShelf::changed, this, &MapView::sharpenInsets);
    theme::onChange(this, [this] { rebuild(); });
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
    const QRect rect = zoomed(found->rect);
    bringIn(horizontalScrollBar(), rect.left(), rect.right());
    bringIn(verticalScrollBar(), rect.top(), rect.bottom());
    return rect.translated(-scrolled());
}

void MapView::setCloseUp(bool wanted) {
    closeUpChosen = wanted;
    rebuild();
    revealFocus();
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
    const QRect area(toMap(event->rect().topLeft()), toMap(event->rect().bottomRight()));
    painter.translate(-scrolled());
    painter.scale(theme::appearance().zoom, theme::appearance().zoom);
    MapPainter(painter, *scene, laidOut, shelf, area).paint(selected, hovered);
    if (dimmed) {
        painter.fillRect(area.adjusted(-1, -1, 1, 1), theme::veil);
    }
}

void MapView::resizeEvent(QResizeEvent* /*event*/) {
    // Scroll bars come and go with the layout, and must not start another.
    std::exchange(measuredRoom, room()) != room() ? rebuild() : arrange();
}

void MapView::mousePressEvent(QMouseEvent* event) {
    if (event->button() == Qt::LeftButton && scene) {
        grabbed = event->pos();
        dragged = false;
    }
}

void MapView::mouseMoveEvent(QMouseEvent* event) {
    const bool scrolls = horizontalScrollBar()->maximum() + verticalScrollBar()->maximum() > 0;
    if (grabbed && scrolls &&
        (dragged ||
         (event->pos() - *grabbed).manhattanLength() >= QApplication::startDragDistance())) {
        const QPoint wanted = scrolled() - event->pos() + *grabbed;
        grabbed = event->pos();
        dragged = true;
        horizontalScrollBar()->setValue(wanted.x());
        verticalScrollBar()->setValue(wanted.y());
        return;
    }
    hover(cellAt(event->pos()));
    const bool isOverLink = hoveredCell || insetAt(event->pos()) != nullptr;
    viewport()->setCursor(isOverLink ? Qt::PointingHandCursor : Qt::ArrowCursor);
}

void MapView::mouseReleaseEvent(QMouseEvent* /*event*/) {
    const std::optional<QPoint> pressed = std::exchange(grabbed, std::nullopt);
    if (!pressed || dragged || !scene) {
        return;
    }
    if (const MapLayout::Inset* inset = insetAt(*pressed)) {
        shelf.open(inset->place);
    } else {
        select(cellAt(*pressed));
    }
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
        horizontalScrollBar()->setValue(zoomed(cell->rect).center().x() - pointer.x());
        verticalScrollBar()->setValue(zoomed(cell->rect).center().y() - pointer.y());
    }
}

void MapView::keyPressEvent(QKeyEvent* event) {
    const int key = event->key();
    const bool isVertical = key == Qt::Key_Up || key == Qt::Key_Down;
    const int direction = key == Qt::Key_Left || key == Qt::Key_Up ? -1 : 1;
    const std::optional<CellId> cell = focusedCell();
    if (!scene || laidOut.cells.empty() ||
        (key != Qt::Key_Left && key != Qt::Key_Right && key != Qt::Key_Escape && !isVertical)) {
        QAbstractScrollArea::keyPressEvent(event);
    } else if (key == Qt::Key_Escape) {
        select(std::nullopt);
    } else if (!cell) {
        select(std::ranges::lower_bound(laidOut.cells, CellId{}, {}, &MapLayout::Cell::id)->id);
    } else if (const MapLayout::Cell* next =
                   isVertical ? laidOut.cellBelow(*cell, direction)
                              : laidOut.find({cell->place, cell->index + direction})) {
        select(next->id);
    }
}

bool MapView::viewportEvent(QEvent* event) {
    if (event->type() == QEvent::Leave) {
        hover(std::nullopt);
    } else if (event->type() == QEvent::ToolTip) {
        const auto* help = static_cast<QHelpEvent*>(event);
        const std::optional<CellId> cell = cellAt(help->pos());
        QString text = cell ? plainToolTip(describe(*cell)) : QString();
        if (insetAt(help->pos()) != nullptr) {
            text = tr("The whole array. Click to zoom into it.");
        }
        QToolTip::showText(help->globalPos(), text, this);
        return true;
    }
    return QAbstractScrollArea::viewportEvent(event);
}

void MapView::refresh() {
    const RunResult& result = workbench.result();
    const Focus& focus = workbench.focus();
    const bool newLaunch = result.scene != whole;
    const bool newFocus = focus != shownFocus;
    if (!newLaunch && !newFocus && workbench.scene() == scene && result.stale == dimmed) {
        return;
    }
    const bool clicked = focus.click != shownFocus.click;
    whole = result.scene;
    scene = workbench.scene();
    shownFocus = focus;
    dimmed = result.stale;
    if (newLaunch || newFocus) {
        selected = scene ? Highlight(*scene, focus) : Highlight();
    }
    closeUpCalled = (closeUpCalled && !newLaunch) || (scene && callsForCloseUp(*scene, focus));
    const MapScope wanted = wantedScope();
    const bool allShown = std::ranges::all_of(selected.cells, [this](CellId cell) {
        return laidOut.find(cell) != nullptr || (cell.isThread() && !scope.blocks.empty());
    });
    if (newLaunch || (newFocus && !allShown) || wanted.blocks != scope.blocks ||
        wanted.sharedBlock != scope.sharedBlock) {
        rebuild();
    } else {
        emit layoutChanged();
    }
    if (clicked || (focus.click == 0 && (newLaunch || newFocus))) {
        revealFocus();
    }
    viewport()->update();
}

MapScope MapView::wantedScope() const {
    return scene ? scopeFor(*scene, shownFocus, scope,
                            crowded && closeUpChosen.value_or(closeUpCalled))
                 : MapScope();
}

void MapView::rebuild() {
    hover(std::nullopt);
    bands.clear();
    crowded = false;
    MapLayout all;
    if (whole) {
        bands = makeBands(*whole, scopeFor(*scene, shownFocus, scope, false), shelf);
        all = MapLayout(*whole, bands, room(), cellSizes.back());
        // Tiles are there for their values, which smaller cells have no room for.
        const bool hasTiles = std::ranges::count(bands, Band::Role::Tile, &Band::role) != 0;
        const int legibleCell = hasTiles ? 14 : 10;
        crowded = all.smallestCell < legibleCell;
    }
    scope = wantedScope();
    if (!scope.blocks.empty()) {
        bands = makeBands(*whole, scope, shelf);
    }
    if (scope.blocks.empty() && !isZoomed()) {
        adopt(std::move(all));
    } else {
        arrange();
    }
}

void MapView::sharpenInsets() {
    for (const MapLayout::Inset& inset : laidOut.insets) {
        if (const auto image = shelf.image(inset.place);
            image && !inset.content.shape.isEmpty() && !image->hasOverview()) {
            shelf.sharpen(inset.place, cameraOf(inset, *image));
        }
    }
    viewport()->update();
}

QSize MapView::room() const {
    // Measured without scroll bars, so that their coming and going cannot change the layout.
    return maximumViewportSize() / theme::appearance().zoom;
}

void MapView::arrange() {
    adopt(whole ? MapLayout(*whole, bands, room(), smallestCell) : MapLayout());
}

void MapView::adopt(MapLayout fresh) {
    laidOut = std::move(fresh);
    const auto span = [](QScrollBar* bar, bool scrolls, int extent, int seen) {
        bar->setPageStep(seen);
        bar->setRange(0, scrolls ? extent - seen : 0);
    };
    const QSize extent = laidOut.size * theme::appearance().zoom;
    span(horizontalScrollBar(), laidOut.size.width() > room().width(), extent.width(),
         viewport()->width());
    span(verticalScrollBar(), laidOut.size.height() > room().height(), extent.height(),
         viewport()->height());
    sharpenInsets();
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

QPoint MapView::toMap(QPoint point) const {
    return (point + scrolled()) / theme::appearance().zoom;
}

const MapLayout::Inset* MapView::insetAt(QPoint point) const {
    const auto found = std::ranges::find_if(laidOut.insets, [&](const MapLayout::Inset& inset) {
        return inset.rect.contains(toMap(point));
    });
    return found != laidOut.insets.end() ? &*found : nullptr;
}

std::optional<CellId> MapView::cellAt(QPoint point) const {
    const MapLayout::Cell* cell = laidOut.cellAt(toMap(point));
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
        const ArrayPicture& array = scene->array(cell.place);
        return ArrayWords::element(*scene, array, shelf.foldOf(array), cell.index,
                                   elementState(array, cell.index))
            .join('\n');
    }
    const ThreadRef thread = scene->threadRef(cell.index);
    return Words::thread(scene->shape(), thread) + '\n' + Words::lane(thread);
}

}  // namespace warplens
