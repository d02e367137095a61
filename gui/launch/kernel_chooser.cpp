#include "gui/launch/kernel_chooser.h"

#include "gui/state/workbench.h"
#include "gui/theme/widgets.h"
#include "gui/theme/words.h"

#include <QAbstractItemView>
#include <QComboBox>
#include <QLineEdit>

namespace warplens {
namespace {

void listItems(QComboBox* box, const QStringList& items) {
    if (box->property("items") == items) {
        return;
    }
    box->setProperty("items", items);
    box->clear();
    box->addItems(items);
    box->view()->setMinimumWidth(box->view()->sizeHintForColumn(0) + 24);
}

}  // namespace

KernelChooser::KernelChooser(Workbench& bench)
    : workbench(bench), kernels(makeChoice("kernel")), launchLabel(makeLabel(tr("Launch"), "hint")),
      launches(makeChoice("launch")) {
    kernels->setEditable(true);
    kernels->setCompleter(nullptr);
    kernels->setInsertPolicy(QComboBox::NoInsert);
    kernels->setMinimumContentsLength(18);
    kernels->setAccessibleName(tr("Kernel"));
    kernels->setToolTip(plainToolTip(tr("A template takes its arguments here: reduce<256>")));
    launches->setMinimumContentsLength(26);
    launches->setAccessibleName(tr("Launch"));
    launchLabel->setContentsMargins(8, 0, 0, 0);
    setLayout(makeRow({makeLabel(tr("Kernel"), "hint"), kernels, launchLabel, launches}));

    connect(kernels, &QComboBox::textActivated, this, &KernelChooser::choose);
    connect(kernels->lineEdit(), &QLineEdit::returnPressed, this,
            [this] { choose(kernels->currentText()); });
    connect(launches, &QComboBox::activated, this,
            [this](int launch) { workbench.selection().showLaunch(*listedRun, launch); });
    connect(&workbench, &Workbench::changed, this, [this] {
        refreshKernels();
        refreshLaunches();
    });
}

void KernelChooser::refreshKernels() {
    const RunResult& result = workbench.result();
    kernels->setEnabled(result.outline != nullptr);
    if (kernels->hasFocus() && kernels->lineEdit()->isModified()) {
        return;
    }
    QStringList names;
    if (result.outline) {
        if (result.outline->hasMain) {
            names << tr("Whole program");
        }
        for (const KernelOutline& kernel : result.outline->kernels) {
            names << QString::fromStdString(kernel.name) +
                         (kernel.needsTemplateArguments ? "<>" : "");
        }
    }
    listItems(kernels, names);
    QString current = QString::fromStdString(workbench.document().settings.kernel);
    if (current.isEmpty()) {
        const bool lone = result.setup && !result.outline->hasMain;
        current = lone ? QString::fromStdString(result.setup->kernel) : names.value(0);
    }
    if (kernels->currentText() != current) {
        kernels->setCurrentIndex(kernels->findText(current));
        kernels->setEditText(current);
        kernels->lineEdit()->setCursorPosition(0);
    }
}

void KernelChooser::refreshLaunches() {
    const RunResult& result = workbench.result();
    const bool offered = result.lastRun && !result.setup && !result.lastRun->launches.empty();
    launchLabel->setVisible(offered);
    launches->setVisible(offered);
    if (offered && result.lastRun != listedRun) {
        listedRun = result.lastRun;
        QStringList items;
        for (const Launch& launch : listedRun->launches) {
            items << tr("%1 of %2: %3%4, line %5")
                         .arg(QString::number(items.size() + 1),
                              Words::number(listedRun->launchCount),
                              QString::fromStdString(launch.kernel), Words::brackets(launch.shape),
                              QString::number(launch.line));
        }
        listItems(launches, items);
    }
    launches->setCurrentIndex(static_cast<int>(workbench.selection().page().launch));
}

void KernelChooser::choose(const QString& text) {
    QLineEdit* field = kernels->lineEdit();
    if (text.endsWith("<>")) {
        // The user has yet to type the template's arguments.
        kernels->setFocus();
        field->setCursorPosition(static_cast<int>(text.size()) - 1);
        field->setModified(true);
        return;
    }
    field->setModified(false);
    workbench.chooseKernel(text == tr("Whole program") ? "" : text.trimmed().toStdString());
}

}  // namespace warplens
