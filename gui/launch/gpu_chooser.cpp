#include "gui/launch/gpu_chooser.h"

#include "gui/state/workbench.h"
#include "gui/theme/widgets.h"

#include <QSpinBox>

namespace warplens {
namespace {

bool offersGpus(const Finding& finding) {
    return std::ranges::any_of(finding.offers, [](const Offer& offer) { return offer.gpus != 0; });
}

}  // namespace

GpuChooser::GpuChooser(Workbench& bench)
    : workbench(bench), count(makeSpinBox("gpus", 1, mostGpus)) {
    fixWidth(count, 48);
    count->setAccessibleName(tr("GPUs"));
    count->setToolTip(tr("How many GPUs the program finds"));
    setLayout(makeRow({makeLabel(tr("GPUs"), "hint"), count}));
    connect(count, &QSpinBox::valueChanged, this, [this](int gpus) {
        workbench.changeSettings([&](RunSettings& settings) { settings.gpus = gpus; });
    });
    connect(&workbench, &Workbench::changed, this, &GpuChooser::refresh);
}

void GpuChooser::refresh() {
    const uint32_t gpus = workbench.document().settings.gpus;
    const auto& report = workbench.result().report;
    showValue(count, clampToInt(gpus));
    // While a step down to 1 is being run, the box stays under the pointer.
    const bool awaited = isVisible() && report && !workbench.isSettled();
    setVisible(gpus != 1 || awaited ||
               (report && std::ranges::any_of(report->findings, offersGpus)));
}

}  // namespace warplens
