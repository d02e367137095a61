#include "gui/launch/kernel_chooser.h"

#include "gui/state/workbench.h"
#include "gui/theme/widgets.h"

#include <QComboBox>
#include <QLineEdit>

namespace warplens {

KernelChooser::KernelChooser(Workbench& bench) : workbench(bench), kernels(makeChoice("kernel")) {
    kernels->setEditable(true);
    kernels->setCompleter(nullptr);
    kernels->setInsertPolicy(QComboBox::NoInsert);
    kernels->setMinimumContentsLength(18);
    kernels->setMinimumWidth(110);
    kernels->setAccessibleName(tr("Kernel"));
    kernels->setToolTip(plainToolTip(tr("A template takes its arguments here: reduce<256>")));
    setLayout(makeRow({makeLabel(tr("Kernel"), "hint"), kernels}));

    connect(kernels, &QComboBox::textActivated, this, &KernelChooser::choose);
    connect(kernels->lineEdit(), &QLineEdit::returnPressed, this,
            [this] { choose(kernels->currentText()); });
    connect(&workbench, &Workbench::changed, this, &KernelChooser::refresh);
}

void KernelChooser::refresh() {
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
