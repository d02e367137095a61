#include "gui/launch/arguments_panel.h"

#include "gui/launch/number_slider.h"
#include "gui/state/workbench.h"
#include "gui/theme/widgets.h"

#include <QComboBox>
#include <QLineEdit>
#include <QSpinBox>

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
    column->addLayout(makeRow({makeLabel(tr("Arguments"), "heading"), nullptr, reset}));
    column->addLayout(rows);
    connect(&workbench, &Workbench::changed, this, &ArgumentsPanel::refresh);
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
    const QString name = QString::fromStdString(argument.name);
    QSpinBox* length = makeSpinBox("length." + name, 1, std::numeric_limits<int>::max());
    length->setToolTip(
        plainToolTip(tr("Elements of %1").arg(QString::fromStdString(argument.type->name))));
    QComboBox* fill = makeChoice("fill." + name);
    const std::initializer_list<std::pair<QString, Fill>> fills{{tr("0, 1, 2, …"), Fill::Iota},
                                                                {tr("zeros"), Fill::Zeros},
                                                                {tr("ones"), Fill::Ones},
                                                                {tr("random"), Fill::Random},
                                                                {tr("unset"), Fill::Unset}};
    for (const auto& [text, value] : fills) {
        fill->addItem(text, static_cast<int>(value));
    }
    fill->setPlaceholderText(tr("automatic"));
    fill->setToolTip(tr("What the array holds before the launch"));
    rows->addLayout(makeRow({makeRowLabel(name + "[]", length, wideLabel), fill, length}));

    connect(length, &QSpinBox::valueChanged, this, [this, key = argument.name](int count) {
        workbench.changeSettings(
            [&](RunSettings& settings) { settings.arrays[key].count = count; });
    });
    connect(fill, &QComboBox::activated, this, [this, fill, key = argument.name] {
        workbench.changeSettings([&](RunSettings& settings) {
            settings.arrays[key].fill = static_cast<Fill>(fill->currentData().toInt());
        });
    });
    return [this, length, fill](const Argument& passed) {
        const auto& choices = workbench.document().settings.arrays;
        const ArrayChoice choice =
            choices.contains(passed.name) ? choices.at(passed.name) : ArrayChoice();
        showValue(length, clampToInt(choice.count.value_or(passed.count)));
        fill->setCurrentIndex(fill->findData(
            static_cast<int>(choice.fill == Fill::Automatic ? passed.fill : choice.fill)));
    };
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
            [this, key = argument.name](int value) { setScalar(key, QString::number(value)); });
    return
        [this, slider](const Argument& passed) { slider->setValue(scalarValue(passed).toInt()); };
}

ArgumentsPanel::Updater ArgumentsPanel::addOtherScalar(const Argument& argument) {
    const QString name = QString::fromStdString(argument.name);
    auto* field = named(new QLineEdit, "scalar." + name);
    rows->addLayout(makeRow({makeRowLabel(name, field, wideLabel), field}));
    connect(field, &QLineEdit::editingFinished, this, [this, field, key = argument.name] {
        if (field->isModified()) {
            field->setModified(false);
            setScalar(key, field->text().trimmed());
        }
    });
    return [this, field](const Argument& passed) {
        if (!field->isModified()) {
            field->setText(scalarValue(passed));
        }
    };
}

void ArgumentsPanel::setScalar(const std::string& name, const QString& value) {
    workbench.changeSettings([&](RunSettings& settings) {
        if (value.isEmpty()) {
            settings.scalars.erase(name);
        } else {
            settings.scalars[name] = value.toStdString();
        }
    });
}

QString ArgumentsPanel::scalarValue(const Argument& argument) const {
    const auto& chosen = workbench.document().settings.scalars;
    return QString::fromStdString(chosen.contains(argument.name) ? chosen.at(argument.name)
                                                                 : argument.value);
}

}  // namespace warplens
