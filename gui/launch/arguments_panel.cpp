#include "gui/launch/arguments_panel.h"

#include "gui/launch/array_row.h"
#include "gui/launch/number_slider.h"
#include "gui/launch/setting_field.h"
#include "gui/state/workbench.h"
#include "gui/theme/widgets.h"

namespace warplens {
namespace {

Scalar scalarOf(const Argument& argument) {
    return argument.type->fields.size() == 1 ? argument.type->fields.front().scalar
                                             : Scalar::Opaque;
}

bool isInteger(Scalar scalar) {
    return scalar >= Scalar::I8 && scalar <= Scalar::U64;
}

std::string signatureOf(const LoneSetup& setup) {
    std::string signature = setup.kernel;
    for (const Argument& argument : setup.arguments) {
        signature += ',' + argument.type->name + (argument.isArray ? '*' : ' ') + argument.name;
    }
    return signature;
}

}  // namespace

ArgumentsPanel::ArgumentsPanel(Workbench& bench)
    : workbench(bench), rows(makeColumn(nullptr, {}, 4)) {
    QPushButton* reset = makeButton(tr("Reset"), "resetArguments", "link");
    reset->setToolTip(tr("Back to the sizes and arguments that the kernel opened with"));
    connect(reset, &QPushButton::clicked, &workbench, &Workbench::resetSetup);
    QVBoxLayout* column = makeColumn(this, {}, 3);
    column->addLayout(
        makeRow({makeLabel(tr("Arguments"), "heading"),
                 makeLabel(tr("dashed boxes hold guesses"), "hint"), nullptr, reset}));
    column->addLayout(rows);
    connect(&workbench, &Workbench::changed, this, &ArgumentsPanel::refresh);
    revealOnRequest(this, workbench);
}

void ArgumentsPanel::refresh() {
    const auto setup = workbench.result().setup;
    setVisible(setup && !setup->arguments.empty());
    if (!setup) {
        return;
    }
    if (signatureOf(*setup) != signature) {
        signature = signatureOf(*setup);
        updaters.clear();
        clearLayout(rows);
        for (const Argument& argument : setup->arguments) {
            if (argument.isArray) {
                updaters.push_back(addArray(argument));
            } else {
                updaters.push_back(isInteger(scalarOf(argument)) ? addInteger(argument)
                                                                 : addOtherScalar(argument));
            }
        }
    }
    for (size_t at = 0; at < updaters.size(); ++at) {
        updaters[at](setup->arguments[at]);
    }
}

ArgumentsPanel::Updater ArgumentsPanel::addArray(const Argument& argument) {
    auto* row = new ArrayRow(workbench, argument);
    rows->addWidget(row);
    return [row](const Argument& passed) { row->showArgument(passed); };
}

ArgumentsPanel::Updater ArgumentsPanel::addInteger(const Argument& argument) {
    const QString name = QString::fromStdString(argument.name);
    auto* slider =
        new NumberSlider(name, "scalar." + name, argument.isCount ? 1 : 0, 4096, 1, wideLabel);
    const Scalar scalar = scalarOf(argument);
    if (!argument.isCount && (scalar == Scalar::I8 || scalar == Scalar::I16 ||
                              scalar == Scalar::I32 || scalar == Scalar::I64)) {
        slider->allowNegative();
    }
    rows->addWidget(slider);
    connect(slider, &NumberSlider::edited, this,
            [this, key = argument.name](int value) { setScalar(key, std::to_string(value)); });
    return [this, slider](const Argument& passed) {
        slider->setValue(QByteArrayView(scalarValue(passed)).toInt());
        slider->setGuess(guessFor(passed));
    };
}

ArgumentsPanel::Updater ArgumentsPanel::addOtherScalar(const Argument& argument) {
    const QString name = QString::fromStdString(argument.name);
    auto* field = new SettingField("scalar." + name);
    rows->addLayout(makeRow({makeRowLabel(name, field, wideLabel), field}));
    connect(field, &SettingField::entered, this,
            [this, key = argument.name](const std::string& value) { setScalar(key, value); });
    return [this, field](const Argument& passed) {
        field->showSetting(scalarValue(passed));
        showGuess(field, guessFor(passed));
    };
}

void ArgumentsPanel::setScalar(const std::string& name, const std::string& value) {
    workbench.changeSettings([&](RunSettings& settings) {
        if (value.empty()) {
            settings.scalars.erase(name);
        } else {
            settings.scalars[name] = value;
        }
    });
}

std::string ArgumentsPanel::scalarValue(const Argument& argument) const {
    const auto& chosen = workbench.document().settings.scalars;
    return chosen.contains(argument.name) ? chosen.at(argument.name) : argument.value;
}

std::string ArgumentsPanel::guessFor(const Argument& argument) const {
    return workbench.document().settings.scalars.contains(argument.name) ? "" : argument.guess;
}

}  // namespace warplens
