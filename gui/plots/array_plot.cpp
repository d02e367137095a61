#include "gui/plots/array_plot.h"

#include "gui/plots/axis_style.h"
#include "gui/state/workbench.h"
#include "gui/theme/theme.h"
#include "gui/theme/widgets.h"

#include <qcustomplot.h>

namespace warplens {

ArrayPlot::ArrayPlot(Workbench& bench, const QString& name)
    : workbench(bench), arrays(makeChoice(name + ".array")), canvas(named(new QCustomPlot, name)) {
    arrays->setAccessibleName(tr("Array"));
    arrays->setMinimumContentsLength(10);
    arrays->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
    canvas->setFocusPolicy(Qt::ClickFocus);
    canvas->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
    // QCustomPlot cannot paint into an empty buffer.
    canvas->setMinimumSize(40, 40);
    canvas->axisRect()->setMinimumMargins({8, 6, 12, 4});
    styleAxis(canvas->xAxis);
    styleAxis(canvas->yAxis);
    canvas->xAxis->setTicker(wholeNumbers());
    QVBoxLayout* column = makeColumn(this, {8, 4, 4, 2}, 0);
    column->addLayout(makeRow({makeLabel(tr("Array"), "hint"), arrays, nullptr}));
    column->addWidget(canvas);

    connect(arrays, &QComboBox::textActivated, this, [this](const QString& array) {
        chosen = array;
        redraw();
    });
    connect(canvas, &QCustomPlot::mousePress, this,
            [this](QMouseEvent* event) { pickNear(event->pos()); });
    connect(&workbench, &Workbench::changed, this, &ArrayPlot::refresh);
    connect(&workbench, &Workbench::stepped, this, &ArrayPlot::refresh);
    connect(&workbench, &Workbench::documentSwitched, this, [this] { chosen.clear(); });
    theme::onChange(this, [this] { redraw(); });
}

void ArrayPlot::showEvent(QShowEvent* /*event*/) {
    refresh();
}

QSharedPointer<QCPAxisTicker> ArrayPlot::wholeNumbers() {
    auto ticker = QSharedPointer<QCPAxisTickerFixed>::create();
    ticker->setScaleStrategy(QCPAxisTickerFixed::ssMultiples);
    return ticker;
}

QCPGraph* ArrayPlot::addPoints(QList<QPointF> points, QCPScatterStyle style) {
    // A loop comes to the same point many times.
    std::ranges::sort(points, {}, [](QPointF point) { return std::pair(point.x(), point.y()); });
    points.erase(std::ranges::unique(points).begin(), points.end());
    // Nobody can tell so small a disc from a square, which is far quicker to paint.
    const bool isTiny = style.shape() == QCPScatterStyle::ssDisc && style.size() <= 2;
    if (isTiny) {
        style.setShape(QCPScatterStyle::ssSquare);
        style.setBrush(style.pen().color());
        style.setPen(Qt::NoPen);
        style.setSize(2);
    }
    QList<QCPGraphData> values;
    values.reserve(points.size());
    for (const QPointF point : points) {
        values.append({point.x(), point.y()});
    }
    QCPGraph* graph = canvas->addGraph();
    graph->data()->set(values, true);
    graph->setAntialiasedScatters(!isTiny);
    graph->setLineStyle(QCPGraph::lsNone);
    graph->setScatterStyle(style);
    return graph;
}

void ArrayPlot::addLitPoints(const QList<QPointF>& points) {
    addPoints(points, {QCPScatterStyle::ssCircle, QPen(theme::ink, 1.6), Qt::NoBrush, 12});
}

double ArrayPlot::pointSize(qsizetype count) {
    return std::clamp(60 / std::sqrt(count + 1), 2.5, 7.5);
}

void ArrayPlot::refresh() {
    setEnabled(!workbench.result().stale);
    if (isVisible() && (drawnScene != workbench.scene() || drawnFocus != workbench.focus())) {
        drawnScene = workbench.scene();
        drawnFocus = workbench.focus();
        listArrays();
        redraw();
    }
}

void ArrayPlot::listArrays() {
    arrays->clear();
    if (!drawnScene) {
        return;
    }
    // The user's choice, else the selection's array, else an output of more than one element.
    const auto weight = [this](uint32_t place) {
        const ArrayPicture& array = drawnScene->array(place);
        return std::tuple(array.name == chosen.toStdString(),
                          !drawnFocus.elements.empty() &&
                              drawnFocus.elements.front().array == array.id,
                          array.length > 1, array.written, array.space == Space::Global);
    };
    const std::vector<uint32_t> places = drawnScene->placesSeenFrom(drawnFocus.block());
    for (const uint32_t place : places) {
        arrays->addItem(QString::fromStdString(drawnScene->array(place).name), place);
    }
    arrays->setCurrentIndex(
        static_cast<int>(std::ranges::max_element(places, {}, weight) - places.begin()));
}

void ArrayPlot::redraw() {
    canvas->clearPlottables();
    canvas->clearItems();
    if (arrays->count() > 0) {
        draw(*drawnScene, arrays->currentData().toUInt());
    }
    canvas->replot(QCustomPlot::rpQueuedReplot);
}

void ArrayPlot::pickNear(QPoint position) {
    std::optional<QPointF> nearest;
    double least = 14;
    for (int at = 0; at < canvas->graphCount(); ++at) {
        const QCPGraph* graph = canvas->graph(at);
        for (const QCPGraphData& point : *graph->data()) {
            const double distance =
                QLineF(graph->coordsToPixels(point.key, point.value), position).length();
            if (distance < least) {
                least = distance;
                nearest = {point.key, point.value};
            }
        }
    }
    if (nearest) {
        // Later, since the selection redraws the plot, which is still handling the click.
        QTimer::singleShot(0, this,
                           [this, scene = drawnScene, place = arrays->currentData().toUInt(),
                            point = *nearest] { pick(*scene, place, point); });
    }
}

}  // namespace warplens
