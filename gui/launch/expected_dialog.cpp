#include "gui/launch/expected_dialog.h"

#include "engine/model/values.h"
#include "gui/launch/values_editor.h"
#include "gui/state/workbench.h"
#include "gui/theme/theme.h"
#include "gui/theme/widgets.h"

#include <QComboBox>
#include <QLineEdit>

namespace warplens {
namespace {

constexpr int formLabelWidth = 150;

std::string numbersOf(const ArrayPicture& array) {
    std::string text;
    for (size_t start = 0; start < array.values.size(); start += array.type->size) {
        for (const Field& field : array.type->fields) {
            text += scalarText(field.scalar, &array.values[start + field.offset]) + ' ';
        }
    }
    return text;
}

/// A formula over this kernel's own arrays, to show the form.
QString exampleFor(const LoneSetup& setup, const Argument& result) {
    QStringList inputs;
    for (const Argument& argument : setup.arguments) {
        if (argument.isArray && argument.read && !argument.written && inputs.size() < 2) {
            inputs << QString::fromStdString(argument.name);
        }
    }
    if (result.count == 1 && !inputs.isEmpty()) {
        return "sum(" + inputs.first() + ')';
    }
    return inputs.size() == 2
               ? inputs.join("[i] + ") + "[i]"
               : "2 * " + inputs.value(0, QString::fromStdString(result.name)) + "[i]";
}

}  // namespace

ExpectedDialog::ExpectedDialog(Workbench& bench, QWidget* parent)
    : QDialog(parent), workbench(bench), reference(makeChoice("reference")),
      tolerance(named(new QLineEdit, "tolerance")),
      problem(named(makeParagraph({}, "caution"), "problem")) {
    setObjectName("expectedDialog");
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(tr("Expected values"));
    const RunSettings& settings = workbench.document().settings;
    const RunResult& result = workbench.result();
    QVBoxLayout* column = makeColumn(this, {16, 14, 16, 14}, 6);
    column->setSizeConstraint(QLayout::SetFixedSize);
    column->addStrut(theme::px(460));

    const bool expectsAny =
        !settings.referenceKernel.empty() ||
        std::ranges::any_of(settings.arrays, [](const auto& entry) {
            return !entry.second.expected.empty() || !entry.second.expectedValues.empty();
        });
    const bool writesAny = std::ranges::any_of(result.setup->arguments, &Argument::written);
    for (const Argument& array : result.setup->arguments) {
        const auto chosen = settings.arrays.find(array.name);
        const bool isExpected =
            chosen != settings.arrays.end() &&
            !(chosen->second.expected.empty() && chosen->second.expectedValues.empty());
        if (array.isArray && (array.written || !writesAny || isExpected)) {
            addRow(column, array, rows.empty() && !expectsAny);
        }
    }

    QStringList kernels{tr("none")};
    for (const KernelOutline& kernel : result.outline->kernels) {
        if (kernel.name != result.setup->kernel && !kernel.needsTemplateArguments) {
            kernels << QString::fromStdString(kernel.name);
        }
    }
    listItems(reference, kernels);
    reference->setCurrentText(QString::fromStdString(settings.referenceKernel));
    reference->setEnabled(kernels.size() > 1);
    reference->setToolTip(tr("Another kernel of this source. It gets the same inputs, and its "
                             "results are expected of all other arrays."));
    tolerance->setText(QString::number(settings.tolerance.value_or(Request().tolerance)));
    tolerance->setToolTip(tr("How far a float may be from its expected value, relative to it"));
    column->addSpacing(6);
    column->addLayout(
        makeRow({makeRowLabel(tr("Reference kernel"), reference, formLabelWidth), reference}));
    column->addLayout(
        makeRow({makeRowLabel(tr("Tolerance for floats"), tolerance, formLabelWidth), tolerance}));

    QPushButton* cancel = makeButton(tr("Cancel"), "cancel");
    QPushButton* check = makeButton(tr("Check"), "checkValues");
    problem->hide();
    column->addWidget(problem);
    column->addLayout(makeRow({nullptr, cancel, check}));
    check->setDefault(true);
    connect(cancel, &QPushButton::clicked, this, &QDialog::reject);
    connect(check, &QPushButton::clicked, this, &ExpectedDialog::apply);
    if (!rows.empty() && !expectsAny) {
        rows.front().editor->setFocus();
    }
}

void ExpectedDialog::addRow(QVBoxLayout* column, const Argument& array, bool isFirst) {
    const QString name = QString::fromStdString(array.name);
    const auto& choices = workbench.document().settings.arrays;
    const ArrayChoice chosen =
        choices.contains(array.name) ? choices.at(array.name) : ArrayChoice();
    const Row row = rows.emplace_back(
        Row{array.name, makeChoice("expect." + name),
            new ValuesEditor(array, exampleFor(*workbench.result().setup, array))});
    QStringList sources{tr("anything"), tr("a formula"), tr("these numbers"),
                        workbench.pinned() ? tr("what it holds in the pinned run")
                                           : tr("what it holds now (pins this run)")};
    Source source = isFirst || !chosen.expected.empty() ? Source::Formula : Source::Nothing;
    if (chosen.expected.empty() && !chosen.expectedValues.empty()) {
        source = chosen.expectedInputs == 0 ? Source::Numbers : Source::Kept;
    }
    if (source == Source::Kept) {
        sources << tr("the pinned results taken earlier");
    }
    listItems(row.source, sources);
    connect(row.source, &QComboBox::currentIndexChanged, this, [row](int place) {
        constexpr std::array kinds{Fill::Automatic, Fill::Formula, Fill::Values, Fill::Automatic,
                                   Fill::Automatic};
        row.editor->setKind(kinds.at(place));
    });
    row.source->setCurrentIndex(static_cast<int>(source));
    row.editor->setText(source == Source::Numbers ? chosen.expectedValues : chosen.expected);
    column->addLayout(makeRow(
        {makeRowLabel(tr("%1 should hold").arg(name), row.source, formLabelWidth), row.source}));
    column->addWidget(row.editor);
}

void ExpectedDialog::apply() {
    RunSettings changed = workbench.document().settings;
    bool isNumber = false;
    const double relative = tolerance->text().toDouble(&isNumber);
    const bool fits = isNumber && relative >= 0 && relative <= 1;
    showText(problem, fits ? QString() : tr("The tolerance is a number from 0 to 1."));
    if (!fits || !std::ranges::all_of(rows, [&](const Row& row) { return read(row, changed); })) {
        return;
    }
    changed.tolerance = relative == Request().tolerance ? std::nullopt : std::optional(relative);
    changed.referenceKernel =
        reference->currentIndex() == 0 ? "" : reference->currentText().toStdString();
    workbench.changeSettings([&](RunSettings& settings) { settings = std::move(changed); });
    accept();
}

bool ExpectedDialog::read(const Row& row, RunSettings& settings) {
    const auto source = static_cast<Source>(row.source->currentIndex());
    if (source == Source::Kept) {
        return true;
    }
    ArrayChoice& chosen = settings.arrays[row.array];
    chosen.expected = source == Source::Formula ? row.editor->text() : "";
    chosen.expectedValues = source == Source::Numbers ? row.editor->text() : "";
    chosen.expectedInputs = 0;
    if (source == Source::Pinned) {
        return readPinned(row.array, settings);
    }
    return (chosen.expected.empty() && chosen.expectedValues.empty()) || row.editor->validate();
}

bool ExpectedDialog::readPinned(const std::string& array, RunSettings& settings) {
    if (!workbench.pinned()) {
        workbench.pin();
    }
    const RunResult pinned = workbench.pinned() ? workbench.pinned()->result : RunResult();
    const QString name = QString::fromStdString(array);
    if (!pinned.setup || !pinned.scene || pinned.scene->picture().endedEarly) {
        showText(problem, tr("That needs the pinned run of a lone kernel that came to its end."));
        return false;
    }
    const std::vector<ArrayPicture>& arrays = pinned.scene->picture().arrays;
    const auto found = std::ranges::find(arrays, array, &ArrayPicture::name);
    if (found == arrays.end() || found->values.size() != found->length * found->type->size) {
        showText(
            problem,
            found == arrays.end()
                ? tr("The pinned run has no array %1.").arg(name)
                : tr("%1 is too long for that. Use a formula or a reference kernel.").arg(name));
        return false;
    }
    settings.arrays[array].expectedValues = numbersOf(*found);
    settings.arrays[array].expectedInputs = pinned.setup->inputsDigest;
    // Guesses change with the source, and the results hold only for these.
    for (const Argument& argument : pinned.setup->arguments) {
        if (!argument.isArray) {
            settings.scalars[argument.name] = argument.value;
        }
    }
    return true;
}

}  // namespace warplens
