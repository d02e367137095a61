#include "gui/launch/small_offer.h"

#include "gui/launch/run_progress.h"
#include "gui/state/workbench.h"
#include "gui/theme/widgets.h"
#include "gui/theme/words.h"

namespace warplens {
namespace {

/// Nobody minds waiting for less.
constexpr double patienceSeconds = 3;
/// A stopped launch of fewer threads was not too big, but went round and round.
constexpr uint64_t fewThreads = 4096;

}  // namespace

SmallOffer::SmallOffer(Workbench& bench)
    : workbench(bench), text(named(makeParagraph({}, "body"), "estimate")),
      wholeProgram(makeButton(tr("Run the whole program small"), "runProgramSmall", "link")) {
    QPushButton* alone = makeButton(tr("Run this kernel small"), "runSmall", "offer");
    alone->setToolTip(tr("Runs the kernel alone, with guessed sizes that are easy to read"));
    wholeProgram->setToolTip(tr("Gives its large size constants small values"));
    QVBoxLayout* column = makeColumn(this, {}, 2);
    column->addWidget(text);
    column->addWidget(alone, 0, Qt::AlignLeft);
    column->addWidget(wholeProgram, 0, Qt::AlignLeft);
    hide();
    connect(alone, &QPushButton::clicked, this, [this] {
        const std::string name = kernel;
        workbench.selection().reset();
        workbench.changeSettings([&](RunSettings& settings) {
            if (workbench.result().setup) {
                settings.clearSizes();
                settings.scalars.clear();
                for (auto& [array, choice] : settings.arrays) {
                    choice.count.reset();
                }
            } else {
                settings.chooseKernel(name);
            }
            settings.wantsSmall = true;
        });
    });
    connect(wholeProgram, &QPushButton::clicked, this, [this] {
        workbench.changeSettings([](RunSettings& settings) {
            settings.clearSizes();
            settings.wantsSmall = true;
        });
    });
    connect(&workbench, &Workbench::changed, this, &SmallOffer::refresh);
}

void SmallOffer::refresh() {
    const RunResult& result = workbench.result();
    const Report* report = result.report.get();
    if (report == nullptr || report->launches.empty() || !result.outline) {
        hide();
        return;
    }
    const Launch& last = report->launches.back();
    const bool isLong = report->status == Status::Running && workbench.isSlow() &&
                        report->estimatedSeconds > patienceSeconds;
    const bool wasLong = report->status == Status::Stopped && last.shape.threads() > fewThreads;
    kernel = isLong ? report->runningKernel : last.kernel;
    const QString name = QString::fromStdString(kernel);
    text->setText(isLong ? tr("%1 will take about %2 at this size.")
                               .arg(name, RunProgress::duration(report->estimatedSeconds))
                         : tr("%1 has %2 threads.").arg(name, Words::number(last.shape.threads())));
    wholeProgram->setVisible(!result.setup && !result.outline->constants.empty() &&
                             !workbench.document().settings.wantsSmall);
    setVisible((isLong || wasLong) &&
               std::ranges::count(result.outline->kernels, kernel, &KernelOutline::name) != 0);
}

}  // namespace warplens
