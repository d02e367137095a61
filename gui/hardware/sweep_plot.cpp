#include "gui/hardware/sweep_plot.h"

#include "gui/plots/axis_style.h"
#include "gui/theme/theme.h"
#include "gui/theme/widgets.h"

#include <qcustomplot.h>

namespace warplens {
namespace {

/// One bar for each point of the sweep, as high as `scale` times its `measure`.
QCustomPlot* makeBars(const Trial& trial, double SweepPoint::* measure, double scale,
                      const QString& label, const QColor& colour) {
    auto* plot = new QCustomPlot;
    plot->setAccessibleName(label);
    plot->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
    plot->axisRect()->setMinimumMargins({4, 8, 4, 4});
    styleAxis(plot->xAxis);
    styleAxis(plot->yAxis);

    auto* bars = new QCPBars(plot->xAxis, plot->yAxis);
    bars->setPen(Qt::NoPen);
    bars->setBrush(theme::tint(colour, 0.7F));
    auto sizes = QSharedPointer<QCPAxisTickerText>::create();
    double place = 0;
    double highest = 0;
    for (const SweepPoint& point : trial.sweep) {
        sizes->addTick(++place, QString::number(point.shape.block.count()));
        bars->addData(place, scale * point.*measure);
        highest = std::max(highest, scale * point.*measure);
    }
    plot->xAxis->setTicker(sizes);
    plot->xAxis->setRange(0.4, place + 0.6);
    plot->xAxis->setLabel(SweepPlot::tr("threads in a block"));
    plot->yAxis->setRange(0, 1.05 * highest);
    plot->yAxis->ticker()->setTickCount(4);
    plot->yAxis->setLabel(label);
    return plot;
}

}  // namespace

SweepPlot::SweepPlot(const Trial& trial) {
    const bool brief = std::ranges::all_of(
        trial.sweep, [](const SweepPoint& point) { return point.milliseconds < 1; });
    QCustomPlot* times = makeBars(trial, &SweepPoint::milliseconds, brief ? 1000 : 1,
                                  brief ? tr("time, µs") : tr("time, ms"), theme::accent);
    QCustomPlot* occupancy =
        makeBars(trial, &SweepPoint::occupancy, 100, tr("occupancy, %"), theme::success);
    occupancy->yAxis->setRange(0, 105);
    setLayout(makeRow({named(times, "sweep.time"), named(occupancy, "sweep.occupancy")}));
    setFixedHeight(theme::px(150));
}

}  // namespace warplens
