#include "gui/hardware/hardware_panel.h"

#include "gui/hardware/trial_view.h"
#include "gui/state/workbench.h"
#include "gui/theme/theme.h"
#include "gui/theme/widgets.h"
#include "gui/theme/words.h"

#include <QSpinBox>

namespace warplens {

HardwarePanel::HardwarePanel(Workbench& bench)
    : workbench(bench), start(makeButton({}, "runUnchecked", "offer")),
      repeats(makeSpinBox("trialRuns", 1, 1000)),
      caption(named(makeParagraph({}, "hint"), "trialCaption")),
      results(makeColumn(nullptr, {}, 0)) {
    repeats->setValue(clampToInt(Request{}.repeats));
    repeats->setKeyboardTracking(true);
    repeats->setAccessibleName(tr("Runs of each build"));
    repeats->setToolTip(repeats->accessibleName());
    QVBoxLayout* column = makeScrollingColumn(this, {10, 5, 10, 6}, 4);
    column->addLayout(makeRow({start, repeats, nullptr}));
    column->addWidget(caption);
    column->addLayout(results);
    column->addStretch(1);

    connect(start, &QPushButton::clicked, this,
            [this] { workbench.tryOnHardware(repeats->value()); });
    connect(repeats, &QSpinBox::valueChanged, this, &HardwarePanel::refresh);
    connect(&workbench, &Workbench::changed, this, &HardwarePanel::refresh);
    theme::onChange(this, [this] {
        shown.reset();
        clearLayout(results);
        refresh();
    });
}

void HardwarePanel::showEvent(QShowEvent* event) {
    QScrollArea::showEvent(event);
    refresh();
}

void HardwarePanel::refresh() {
    if (!isVisible()) {
        return;
    }
    const bool offered = workbench.hasUsableGpu() && !workbench.document().isRecorded;
    start->setText(repeats->value() == 1 ? tr("Run unchecked once")
                                         : tr("Run unchecked %1 times").arg(repeats->value()));
    start->setEnabled(workbench.canTry());
    start->setVisible(offered);
    repeats->setVisible(offered);
    showText(caption, captionText());
    if (shown != workbench.result().trial) {
        shown = workbench.result().trial;
        clearLayout(results);
        if (shown) {
            results->addWidget(new TrialView(*shown));
        }
    }
}

QString HardwarePanel::captionText() const {
    const auto& trial = workbench.result().trial;
    if (workbench.isTrying()) {
        return tr("Running…");
    }
    if (trial && !trial->kernel.empty()) {
        return tr("Launch %1, %2%3, unchecked on %4")
            .arg(Words::number(uint64_t{trial->launchNumber} + 1),
                 QString::fromStdString(trial->kernel), Words::brackets(trial->shape),
                 QString::fromStdString(trial->card));
    }
    return tr("Repeats the drawn launch on %1 with no checks, optimised and as a debug build, and "
              "compares the results with the emulator's.")
        .arg(QString::fromStdString(workbench.card().value_or(Card{}).name));
}

}  // namespace warplens
