#include "gui/launch/run_progress.h"

#include "gui/state/workbench.h"
#include "gui/theme/widgets.h"
#include "gui/theme/words.h"

#include <QProgressBar>

namespace warplens {

RunProgress::RunProgress(const Workbench& bench)
    : workbench(bench), text(named(makeLabel({}, "hint"), "activity")),
      bar(named(new QProgressBar, "progress")) {
    bar->setRange(0, 1000);
    bar->setTextVisible(false);
    bar->setFixedSize(72, 6);
    bar->setAccessibleName(tr("Blocks done"));
    setLayout(makeRow({text, bar}));
    connect(&workbench, &Workbench::changed, this, &RunProgress::refresh);
}

QString RunProgress::duration(double seconds) {
    const auto rounded = [&](int unit) { return std::max(qRound64(seconds / unit), qint64{1}); };
    if (seconds >= 2 * 3600) {
        return tr("%1 hours").arg(Words::number(rounded(3600)));
    }
    return seconds >= 120 ? tr("%1 minutes").arg(rounded(60)) : tr("%1 s").arg(rounded(1));
}

void RunProgress::refresh() {
    setVisible(workbench.isSlow());
    const auto& report = workbench.result().report;
    const bool isKnown = workbench.isSlow() && report && report->estimatedSeconds > 0;
    bar->setVisible(isKnown);
    if (!isKnown) {
        text->setText(tr("Running…"));
        setToolTip({});
        return;
    }
    text->setText(tr("About %1 in all").arg(duration(report->estimatedSeconds)));
    bar->setValue(qRound(bar->maximum() * static_cast<double>(report->blocksDone) /
                         static_cast<double>(report->blockCount)));
    setToolTip(plainToolTip(tr("%1: %2 of %3 blocks are done")
                                .arg(QString::fromStdString(report->runningKernel),
                                     Words::number(report->blocksDone),
                                     Words::number(report->blockCount))));
}

}  // namespace warplens
