#include "gui/plots/index_plot.h"

#include "gui/state/workbench.h"
#include "gui/theme/theme.h"

#include <qcustomplot.h>

namespace warplens {

IndexPlot::IndexPlot(Workbench& bench) : ArrayPlot(bench, "indexPlot") {
    plot().xAxis->setLabel(tr("thread, counted across the grid"));
    plot().yAxis->setLabel(tr("index"));
    plot().yAxis->setTicker(wholeNumbers());
}

void IndexPlot::draw(const Scene& scene, uint32_t place) {
    const ArrayPicture& array = scene.array(place);
    const Focus& focus = workbench.focus();
    std::array<QList<QPointF>, theme::blockColourCount> byColour;
    QList<QPointF> races;
    QList<QPointF> outside;
    QList<QPointF> lit;
    QCPRange indices(0, 0);
    qsizetype points = 0;
    const auto across = [&](ThreadRef thread) {
        return static_cast<double>(thread.block * scene.threadsPerBlock() + thread.thread);
    };
    for (const Access& access : scene.picture().accesses) {
        if (scene.array(access.array()).id != array.id) {
            continue;
        }
        const ThreadRef thread = scene.threadRef(access.thread());
        const QPointF point(across(thread), static_cast<double>(access.index()));
        const ElementState state = elementState(scene.array(access.array()), access.index());
        if (state.outside || state.race) {
            (state.outside ? outside : races) << point;
        } else {
            byColour.at(thread.block % byColour.size()) << point;
        }
        if (focus.lights(thread, scene.elementRef(access.array(), access.index()))) {
            lit << point;
        }
        indices.expand(point.y());
        ++points;
    }

    const double size = pointSize(points);
    for (size_t colour = 0; colour < byColour.size(); ++colour) {
        addPoints(byColour.at(colour),
                  {QCPScatterStyle::ssDisc, theme::blockColour(colour), size - 1});
    }
    addPoints(races, {QCPScatterStyle::ssDiamond, theme::error, theme::error, size + 1});
    addPoints(outside, {QCPScatterStyle::ssCross, QPen(theme::error, 1.5), Qt::NoBrush, size});
    addLitPoints(lit);

    const auto length = static_cast<double>(array.length);
    if (scene.picture().blocks.size() == scene.shape().grid.count()) {
        indices.expand(length - 1);
    }
    const double margin = 0.5 + indices.size() * 0.06;
    plot().yAxis->setRange(indices.lower - margin, indices.upper + margin);
    if (scene.drawnThreads() > 0) {
        const double first = across(scene.threadRef(0));
        const double last = across(scene.threadRef(scene.drawnThreads() - 1));
        const double side = 0.5 + (last - first) * 0.02;
        plot().xAxis->setRange(first - side, last + side);
    }
    if (indices.upper >= length) {
        shade(length - 0.5, indices.upper + margin, tr("past the end"));
    }
    if (indices.lower < 0) {
        shade(-0.5, indices.lower - margin, tr("before the start"));
    }
}

void IndexPlot::pick(const Scene& scene, uint32_t /*place*/, QPointF point) {
    const auto number = static_cast<uint64_t>(point.x());
    workbench.selection().select({{number / scene.threadsPerBlock(),
                                   static_cast<uint32_t>(number % scene.threadsPerBlock())}},
                                 {});
}

void IndexPlot::shade(double edge, double beyond, const QString& name) {
    const QCPRange threads = plot().xAxis->range();
    auto* band = new QCPItemRect(&plot());
    band->setLayer("grid");
    band->setPen(Qt::NoPen);
    band->setBrush(theme::tint(theme::error, 0.09F));
    band->topLeft->setCoords(threads.lower, beyond);
    band->bottomRight->setCoords(threads.upper, edge);

    auto* label = new QCPItemText(&plot());
    label->setText(name);
    label->setFont(theme::textFont(11));
    label->setColor(theme::error);
    label->setPadding({6, 1, 0, 1});
    label->setPositionAlignment(Qt::AlignLeft | (beyond > edge ? Qt::AlignTop : Qt::AlignBottom));
    label->position->setCoords(threads.lower, beyond);
}

}  // namespace warplens
