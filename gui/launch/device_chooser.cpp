#include "gui/launch/device_chooser.h"

#include "gui/state/recording.h"
#include "gui/state/workbench.h"
#include "gui/theme/widgets.h"

namespace warplens {

DeviceChooser::DeviceChooser(Workbench& bench)
    : workbench(bench), caption(makeLabel(tr("Run on"), "hint")),
      emulator(makeSide(tr("Emulator"), false)), gpu(makeSide(tr("GPU"), true)),
      recorded(named(makeLabel({}, "badge"), "recorded")) {
    caption->setContentsMargins(0, 0, 8, 0);
    recorded->setToolTip(tr("Nothing has run here. An edit or F5 runs the source, and Revert "
                            "brings the recording back."));
    setLayout(makeRow({caption, emulator, gpu, recorded}, 0));
    connect(&workbench, &Workbench::changed, this, &DeviceChooser::refresh);
}

QPushButton* DeviceChooser::makeSide(const QString& text, bool isGpu) {
    QPushButton* button =
        makeButton(text, isGpu ? "onGpu" : "onEmulator", isGpu ? "right" : "left");
    button->setCheckable(true);
    connect(button, &QPushButton::clicked, this, [this, isGpu] { workbench.useGpu(isGpu); });
    return button;
}

void DeviceChooser::refresh() {
    const Document& document = workbench.document();
    QString label;
    if (document.isRecorded) {
        const QString card = QString::fromStdString(document.origin->result.report->card);
        label = card.isEmpty() ? tr("Recorded on the emulator") : tr("Recorded on %1").arg(card);
    }
    showText(recorded, label);
    for (QWidget* part : std::initializer_list<QWidget*>{caption, emulator, gpu}) {
        part->setHidden(document.isRecorded);
    }
    emulator->setChecked(!workbench.isOnGpu());
    gpu->setChecked(workbench.isOnGpu());
    gpu->setEnabled(workbench.hasUsableGpu());
    gpu->setToolTip(plainToolTip(aboutGpu()));
}

QString DeviceChooser::aboutGpu() const {
    const std::optional<Card>& card = workbench.card();
    if (!card) {
        return tr("The engine has not yet said whether it has a GPU.");
    }
    return card->problem.empty() ? QString::fromStdString(card->name)
                                 : tr("%1\nFile > Use another computer… reaches a GPU elsewhere.")
                                       .arg(QString::fromStdString(card->problem));
}

}  // namespace warplens
