#include "gui/performance/occupancy_page.h"

#include "gui/plots/axis_style.h"
#include "gui/theme/theme.h"
#include "gui/theme/widgets.h"
#include "gui/theme/words.h"

#include <QSpinBox>
#include <qcustomplot.h>

namespace warplens {
namespace {

constexpr uint32_t mostThreads = 1024;

double percent(const Occupancy& occupancy) {
    return 100.0 * static_cast<double>(occupancy.warps()) / limits::warpsPerMultiprocessor;
}

void tickEvery(QCPAxis* axis, double step) {
    auto ticker = QSharedPointer<QCPAxisTickerFixed>::create();
    ticker->setTickStep(step);
    axis->setTicker(ticker);
}

}  // namespace

OccupancyPage::OccupancyPage(Workbench& bench)
    : ProfilePage(bench, "occupancy"), registers(makeSpinBox("registers", 16, 255)),
      plot(named(new QCustomPlot, "occupancy.plot")) {
    registers->setValue(Occupancy::fewRegisters);
    registers->setAccessibleName(tr("Registers for each thread"));
    QHBoxLayout* row = makeRow({makeLabel(tr("Registers for each thread"), "hint"), registers});
    row->addWidget(makeParagraph(tr("assumed; nvcc -Xptxas -v tells"), "hint"), 1);
    column->addLayout(row);
    column->addWidget(plot, 1);
    plot->setAccessibleName(tr("Occupancy against block size"));
    styleAxis(plot->xAxis);
    styleAxis(plot->yAxis);
    tickEvery(plot->xAxis, 128);
    tickEvery(plot->yAxis, 25);
    plot->xAxis->setRange(0, mostThreads + 16);
    plot->yAxis->setRange(0, 108);
    plot->xAxis->setLabel(tr("threads in a block"));
    plot->yAxis->setLabel(tr("occupancy, %"));
    connect(registers, &QSpinBox::valueChanged, this, &OccupancyPage::redraw);
    theme::onChange(this, [this] { redraw(); });
}

void OccupancyPage::present(const std::shared_ptr<const Profile>& shown) {
    if (std::exchange(profile, shown) != shown) {
        redraw();
    }
}

Occupancy OccupancyPage::at(uint64_t threads) const {
    return {threads, profile->staticSharedBytes + profile->shape.sharedBytes,
            static_cast<uint32_t>(registers->value())};
}

QString OccupancyPage::limitOf(const Occupancy& occupancy) {
    if (occupancy.warps() == limits::warpsPerMultiprocessor) {
        return {};
    }
    if (occupancy.blocks() == occupancy.byWarps) {
        return tr("The remaining warps are too few for another block.");
    }
    if (occupancy.blocks() == limits::blocksPerMultiprocessor) {
        return tr("It holds no more blocks than that, so larger ones would help.");
    }
    return occupancy.blocks() == occupancy.byShared ? tr("Its shared memory runs out.")
                                                    : tr("Its registers run out.");
}

void OccupancyPage::redraw() {
    if (!profile) {
        return;
    }
    plot->clearGraphs();
    QCPGraph* curve = plot->addGraph();
    curve->setLineStyle(QCPGraph::lsStepRight);
    curve->setPen(QPen(theme::accent, 2));
    curve->setBrush(theme::translucent(theme::accent, 0.12F));
    for (uint32_t threads = 0; threads <= mostThreads; threads += lanesPerWarp) {
        curve->addData(threads, percent(at(threads)));
    }
    const uint64_t threads = profile->shape.block.count();
    const Occupancy own = at(threads);
    QCPGraph* mark = plot->addGraph();
    mark->setScatterStyle(
        {QCPScatterStyle::ssCircle, QPen(theme::paper, 2), theme::ink, 1.0 * theme::px(13)});
    mark->addData(static_cast<double>(threads), percent(own));
    plot->replot(QCustomPlot::rpQueuedReplot);
    headline->setText(
        tr("One multiprocessor of an A100 holds %1 of %2: %3 of its 64 warps, or %4%. %5")
            .arg(Words::counted(own.blocks(), tr("block"), tr("blocks")),
                 Words::counted(threads, tr("thread"), tr("threads")), Words::number(own.warps()),
                 figure(percent(own)), limitOf(own))
            .trimmed());
}

}  // namespace warplens
