#include "gui/plots/value_plot.h"

#include "engine/model/values.h"
#include "gui/state/workbench.h"
#include "gui/theme/theme.h"

#include <qcustomplot.h>

namespace warplens {

ValuePlot::ValuePlot(Workbench& bench) : ArrayPlot(bench, "valuePlot") {
    plot().xAxis->setLabel(tr("index"));
    plot().yAxis->setNumberPrecision(6);
}

void ValuePlot::draw(const Scene& scene, uint32_t place) {
    plot().yAxis->setLabel(scene.step() != nullptr ? tr("value at this step")
                                                   : tr("value after the launch"));
    const ArrayPicture& array = scene.array(place);
    std::array<QList<QPointF>, theme::blockColourCount> byColour;
    QList<QPointF> unwritten;
    QList<QPointF> races;
    QList<QPointF> lit;
    QCPRange values(0, 0);
    const auto first = static_cast<int64_t>(array.first);
    const int64_t count = std::ssize(array.marks);
    for (int64_t index = first; index < first + count; ++index) {
        const ElementState state = elementState(array, index);
        const double value =
            state.bytes != nullptr ? elementNumber(*array.type, state.bytes) : qQNaN();
        if (!std::isfinite(value)) {
            continue;
        }
        const QPointF point(static_cast<double>(index), value);
        if (state.race) {
            races << point;
        } else {
            (state.writer ? byColour.at(*state.writer % byColour.size()) : unwritten) << point;
        }
        if (std::ranges::count(workbench.focus().elements, scene.elementRef(place, index)) != 0) {
            lit << point;
        }
        values.expand(value);
    }

    const double size = pointSize(count);
    const auto addStems = [&](const QList<QPointF>& points, const QCPScatterStyle& style) {
        QCPGraph* graph = addPoints(points, style);
        graph->setLineStyle(count <= 256 ? QCPGraph::lsImpulse : QCPGraph::lsNone);
        graph->setPen(QPen(theme::tint(style.pen().color(), 0.4F), 1.5));
    };
    addStems(unwritten, {QCPScatterStyle::ssCircle, theme::faint, theme::paper, size - 1});
    for (size_t colour = 0; colour < byColour.size(); ++colour) {
        addStems(byColour.at(colour),
                 {QCPScatterStyle::ssDisc, theme::blockColour(colour), size - 1});
    }
    addStems(races, {QCPScatterStyle::ssDiamond, theme::error, theme::error, size + 1});
    addLitPoints(lit);

    const double margin = values.size() > 0 ? values.size() * 0.07 : 1;
    const double side = 0.5 + static_cast<double>(count) * 0.02;
    plot().yAxis->setRange(values.lower - margin, values.upper + margin);
    plot().xAxis->setRange(static_cast<double>(first) - side,
                           static_cast<double>(first + count - 1) + side);
}

void ValuePlot::pick(const Scene& scene, uint32_t place, QPointF point) {
    workbench.selection().select({}, {scene.elementRef(place, static_cast<int64_t>(point.x()))});
}

}  // namespace warplens
