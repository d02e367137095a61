#include "gui/arrays/array_view.h"

#include "engine/model/block_pages.h"
#include "gui/arrays/array_shelf.h"
#include "gui/arrays/rulers.h"
#include "gui/state/workbench.h"
#include "gui/theme/theme.h"

#include <QApplication>
#include <QMouseEvent>
#include <QPainter>
#include <cmath>

namespace warplens {
namespace {

constexpr int zoomMilliseconds = 140;
constexpr int jumpMilliseconds = 420;
/// Around the sheet, for the signs at its edges.
constexpr double border = 8;

double largestScale() {
    return theme::px(96);
}

double readingScale() {
    return theme::px(52);
}

}  // namespace

ArrayView::ArrayView(Workbench& bench, ArrayShelf& arrays) : workbench(bench), shelf(arrays) {
    setObjectName("arrayView");
    setAccessibleName(tr("The whole array"));
    setFocusPolicy(Qt::StrongFocus);
    setMouseTracking(true);
    setAttribute(Qt::WA_OpaquePaintEvent);
    setMinimumHeight(80);
    flight.setStartValue(0.0);
    flight.setEndValue(1.0);
    connect(&flight, &QVariantAnimation::valueChanged, this, [this](const QVariant& progress) {
        if (isMoving()) {
            fly(progress.toDouble());
        }
    });
}

void ArrayView::showArray(uint32_t place) {
    const std::shared_ptr<const ArrayImage> before = std::exchange(image, shelf.image(place));
    shownPlace = place;
    if (image) {
        fits = fits || !before || before->array().name != image->array().name ||
               before->sheet().bounds() != image->sheet().bounds();
        measure();
    }
    update();
}

QRectF ArrayView::minimap() const {
    if (!image || now.seen().adjusted(-0.5, -0.5, 0.5, 0.5).contains(image->sheet().bounds())) {
        return {};
    }
    const double side = std::min<double>(theme::px(130), now.screen.height() / 3);
    QRectF corner({}, image->sheet()
                          .bounds()
                          .size()
                          .scaled(1.5 * side, side, Qt::KeepAspectRatio)
                          .expandedTo({16, 16}));
    corner.moveBottomRight(now.screen.bottomRight() - QPointF(12, 12));
    return corner;
}

std::optional<int64_t> ArrayView::selectedIndex() const {
    for (const ElementRef& element : workbench.focus().elements) {
        if (image && element.array == image->array().id && element.block == image->array().block) {
            return element.index;
        }
    }
    return std::nullopt;
}

Camera ArrayView::whole() const {
    return Camera::fitting(image->sheet().bounds(),
                           now.screen.adjusted(border, border, -border, -border), readingScale());
}

void ArrayView::fit() {
    if (image) {
        aim(whole().centre, whole().scale, jumpMilliseconds);
    }
}

void ArrayView::goTo(int64_t index) {
    if (image) {
        aim(image->sheet().cellOf(index).center(), std::max(goal.scale, readingScale()),
            jumpMilliseconds);
        select(index);
    }
}

void ArrayView::goToTrouble(bool backward) {
    if (const auto next =
            image ? nextTrouble(image->troubles(), selectedIndex(), backward) : std::nullopt) {
        goTo(*next);
    }
}

void ArrayView::revealSelection() {
    if (const std::optional<int64_t> index = selectedIndex()) {
        if (const QRectF cell = image->sheet().cellOf(*index); !goal.seen().contains(cell)) {
            aim(cell.center(), goal.scale, zoomMilliseconds);
        }
    }
}

void ArrayView::aim(QPointF centre, double scale, int milliseconds) {
    const QRectF bounds = image->sheet().bounds();
    goal.screen = now.screen;
    goal.scale = std::clamp(scale, whole().scale, largestScale());
    fits = goal.scale == whole().scale;
    goal.centre = fits ? bounds.center()
                       : QPointF(std::clamp(centre.x(), bounds.left(), bounds.right()),
                                 std::clamp(centre.y(), bounds.top(), bounds.bottom()));
    flight.stop();
    if (milliseconds == 0) {
        now = goal;
    } else {
        start = now;
        flight.setDuration(milliseconds);
        flight.setEasingCurve(milliseconds == zoomMilliseconds ? QEasingCurve::OutQuad
                                                               : QEasingCurve::InOutQuad);
        flight.start();
    }
    if (isVisible()) {
        shelf.sharpen(shownPlace, goal);
    }
    update();
    emit moved();
}

void ArrayView::fly(double progress) {
    // The centre moves as the width of the view does, so that one point of the sheet stays put.
    now.scale = start.scale * std::pow(goal.scale / start.scale, progress);
    const double change = start.scale / goal.scale - 1;
    const double share =
        std::abs(change) > 1e-3 ? (start.scale / now.scale - 1) / change : progress;
    now.centre = start.centre + (goal.centre - start.centre) * share;
    if (progress == 1) {
        now = goal;
    }
    update();
}

void ArrayView::zoomAt(QPointF point, double factor) {
    if (image) {
        const double scale = std::clamp(goal.scale * factor, whole().scale, largestScale());
        aim(goal.toSheet(point) - (point - now.screen.center()) / scale, scale, zoomMilliseconds);
    }
}

void ArrayView::measure() {
    const QRectF screen =
        rect().marginsRemoved(rulerMargins(*image)) | QRect(width() / 2, height() / 2, 1, 1);
    if (isMoving() && screen == now.screen) {
        shelf.sharpen(shownPlace, goal);
        return;
    }
    now.screen = screen;
    aim(goal.centre, fits ? 0 : goal.scale);
}

std::optional<int64_t> ArrayView::indexAt(QPointF point) const {
    if (!image || !now.screen.contains(point) || minimap().contains(point)) {
        return std::nullopt;
    }
    // Among cells too small to aim at, a mistake nearby is what is meant.
    constexpr double reach = 7;
    if (now.scale < reach) {
        for (const Trouble& trouble : image->troubles()) {
            const std::vector<int64_t>& bounds = trouble.where.bounds;
            for (size_t at = 0; at < bounds.size(); at += 2) {
                const QPointF place = now.toScreen(image->sheet().cellOf(bounds[at]).center());
                if (QLineF(place, point).length() < reach) {
                    return bounds[at];
                }
            }
        }
    }
    const std::optional<int64_t> index = image->sheet().indexAt(now.toSheet(point));
    return index && image->has(*index) ? index : std::nullopt;
}

void ArrayView::select(std::optional<int64_t> index) {
    std::vector<ElementRef> elements;
    if (index) {
        elements.push_back({image->array().id, image->array().block, *index});
    }
    workbench.selection().select({}, std::move(elements));
}

void ArrayView::moveSelection(QPoint cells) {
    const std::optional<int64_t> index = selectedIndex();
    if (!index) {
        select(image->sheet().indexAt(goal.centre).value_or(0));
    } else if (const int64_t step = image->sheet().indexOf(cells.y(), cells.x());
               !isOutside(image->array(), *index) && image->has(*index + step)) {
        select(*index + step);
    }
}

void ArrayView::showOnMap(int64_t index) {
    const std::optional<ElementState> state = image->stateOf(index);
    const std::shared_ptr<const Scene> scene = workbench.result().scene;
    if (state && state->writer && !scene->draws(*state->writer) && workbench.canReplay()) {
        workbench.selection().showBlocksFrom(BlockPages(scene->shape()).pageOf(*state->writer));
    }
    select(index);
    workbench.showView("map");
}

bool ArrayView::event(QEvent* event) {
    if (event->type() == QEvent::Leave) {
        emit pointed(std::nullopt);
    } else if (event->type() == QEvent::NativeGesture) {
        const auto* gesture = static_cast<QNativeGestureEvent*>(event);
        if (gesture->gestureType() == Qt::ZoomNativeGesture) {
            zoomAt(gesture->position(), 1 + gesture->value());
            return true;
        }
    }
    return QWidget::event(event);
}

void ArrayView::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.fillRect(rect(), theme::paper);
    if (!image) {
        return;
    }
    std::vector<int64_t> lit;
    for (const ElementRef& element : workbench.focus().elements) {
        if (element.array == image->array().id && element.block == image->array().block) {
            lit.push_back(element.index);
        }
    }
    image->paint(painter, now);
    paintRings(painter, *image, now, lit);
    paintRulers(painter, *image, now, rect());
    if (const QRectF corner = minimap(); !corner.isEmpty()) {
        paintMinimap(painter, *image, now, corner);
    }
    if (workbench.result().stale) {
        painter.fillRect(rect(), theme::veil);
    }
}

void ArrayView::resizeEvent(QResizeEvent* /*event*/) {
    if (image) {
        measure();
    }
}

void ArrayView::showEvent(QShowEvent* /*event*/) {
    showArray(shownPlace);
}

void ArrayView::mousePressEvent(QMouseEvent* event) {
    if (image && event->button() == Qt::LeftButton) {
        grabbed = event->position();
        drag = minimap().contains(grabbed) ? Drag::Minimap : Drag::Pressed;
        mouseMoveEvent(event);
    }
}

void ArrayView::mouseMoveEvent(QMouseEvent* event) {
    const QPointF point = event->position();
    if (drag == Drag::Pressed &&
        (point - grabbed).manhattanLength() >= QApplication::startDragDistance()) {
        drag = Drag::Sheet;
        setCursor(Qt::ClosedHandCursor);
    }
    if (image && drag == Drag::Sheet) {
        aim(now.centre - (point - std::exchange(grabbed, point)) / now.scale, now.scale);
    } else if (image && drag == Drag::Minimap) {
        aim(minimapCamera(*image, minimap()).toSheet(point), goal.scale);
    } else {
        emit pointed(indexAt(point));
    }
}

void ArrayView::mouseReleaseEvent(QMouseEvent* event) {
    unsetCursor();
    if (std::exchange(drag, Drag::None) == Drag::Pressed && image) {
        select(indexAt(event->position()));
    }
}

void ArrayView::mouseDoubleClickEvent(QMouseEvent* event) {
    if (const std::optional<int64_t> index = indexAt(event->position())) {
        now.scale < ArrayImage::legibleScale ? goTo(*index) : showOnMap(*index);
    }
}

void ArrayView::wheelEvent(QWheelEvent* event) {
    constexpr double notch = 120;
    constexpr double perNotch = 1.5;
    zoomAt(event->position(), std::pow(perNotch, event->angleDelta().y() / notch));
}

void ArrayView::keyPressEvent(QKeyEvent* event) {
    static const QHash<int, QPoint> arrows{{Qt::Key_Left, {-1, 0}},
                                           {Qt::Key_Right, {1, 0}},
                                           {Qt::Key_Up, {0, -1}},
                                           {Qt::Key_Down, {0, 1}}};
    const int key = event->key();
    const bool shifted = event->modifiers().testFlag(Qt::ShiftModifier);
    const std::optional<int64_t> index = selectedIndex();
    if (!image) {
        return;
    }
    if (arrows.contains(key) && (shifted || goal.scale < ArrayImage::legibleScale / 2)) {
        aim(goal.centre + QPointF(arrows[key]) * (now.screen.height() / 3 / goal.scale), goal.scale,
            zoomMilliseconds);
    } else if (arrows.contains(key)) {
        moveSelection(arrows[key]);
    } else if (key == Qt::Key_Plus || key == Qt::Key_Equal || key == Qt::Key_Minus) {
        zoomBy(key == Qt::Key_Minus ? 0.5 : 2);
    } else if (key == Qt::Key_Home) {
        fit();
    } else if (key == Qt::Key_N) {
        goToTrouble(shifted);
    } else if (key == Qt::Key_Escape && index) {
        select(std::nullopt);
    } else if ((key == Qt::Key_Return || key == Qt::Key_Enter) && index) {
        showOnMap(*index);
    } else {
        QWidget::keyPressEvent(event);
    }
}

}  // namespace warplens
