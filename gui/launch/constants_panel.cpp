#include "gui/launch/constants_panel.h"

#include "gui/launch/setting_field.h"
#include "gui/state/workbench.h"
#include "gui/theme/widgets.h"

#include <QCheckBox>

namespace warplens {
namespace {

constexpr int nameWidth = 112;
/// Sizes up to this are left as they are when a program is made small.
constexpr qlonglong largestSmall = 256;

}  // namespace

ConstantsPanel::ConstantsPanel(Workbench& bench)
    : workbench(bench), question(named(makeParagraph({}, "caution"), "missingNames")),
      rows(makeColumn(nullptr, {}, 4)),
      small(named(withRole(new QCheckBox(tr("Make large sizes small")), "small"), "small")),
      reset(makeButton(tr("Reset"), "resetConstants", "link")) {
    QVBoxLayout* column = makeColumn(this, {}, 3);
    column->addLayout(makeRow({makeLabel(tr("Constants"), "heading"), nullptr, reset}));
    column->addWidget(question);
    column->addLayout(rows);
    column->addWidget(small);
    hide();
    connect(small, &QCheckBox::clicked, this, [this](bool wanted) {
        workbench.changeSettings([&](RunSettings& settings) { settings.wantsSmall = wanted; });
    });
    connect(reset, &QPushButton::clicked, this, [this] {
        workbench.changeSettings([this](RunSettings& settings) {
            settings.constants = workbench.document().firstSettings.constants;
        });
    });
    connect(&workbench, &Workbench::changed, this, &ConstantsPanel::refresh);
    revealOnRequest(this, workbench);
}

std::vector<NamedConstant> ConstantsPanel::listed() const {
    const RunResult& result = workbench.result();
    const Document& document = workbench.document();
    std::vector<NamedConstant> all =
        result.outline ? result.outline->constants : std::vector<NamedConstant>();
    for (const auto& [name, value] : document.settings.constants) {
        if (const auto known = std::ranges::find(all, name, &NamedConstant::name);
            known != all.end()) {
            known->value = value;
            known->isGuess = false;
        } else if (!result.outline || result.stale || !workbench.isSettled()) {
            all.push_back({.name = name, .origin = ConstantOrigin::Missing, .value = value});
        }
    }
    // A lesson's sizes belong to what it tells.
    std::erase_if(all, [&](const NamedConstant& constant) {
        return document.lesson && constant.origin == ConstantOrigin::Size &&
               constant.value == constant.written;
    });
    std::ranges::sort(all, {}, [](const NamedConstant& constant) {
        return std::tuple(
            constant.origin != ConstantOrigin::Missing, constant.origin == ConstantOrigin::Size,
            constant.origin == ConstantOrigin::Missing ? 0 : constant.line, constant.name);
    });
    return all;
}

void ConstantsPanel::refresh() {
    const std::vector<NamedConstant> constants = listed();
    const Document& document = workbench.document();
    std::string wanted;
    QStringList missing;
    bool hasLarge = false;
    for (const NamedConstant& constant : constants) {
        wanted += constant.name + (constant.kind == ConstantKind::Flag ? '?' : ',');
        if (constant.origin == ConstantOrigin::Missing && constant.isGuess) {
            missing << QString::fromStdString(constant.name);
        }
        hasLarge |= QByteArrayView(constant.written).toLongLong() > largestSmall;
    }
    if (wanted != std::exchange(signature, wanted)) {
        controls.clear();
        clearLayout(rows);
        for (const NamedConstant& constant : constants) {
            controls.push_back(addRow(constant));
        }
    }
    for (size_t place = 0; place < controls.size(); ++place) {
        showConstant(controls[place], constants[place]);
    }
    const QString asking = missing.size() == 1
                               ? tr("The source does not define %1. What should it be?")
                               : tr("The source does not define %1. What should they be?");
    showText(question, missing.isEmpty() ? QString() : asking.arg(missing.join(", ")));
    small->setChecked(document.settings.wantsSmall);
    small->setVisible(hasLarge);
    reset->setVisible(document.settings.constants != document.firstSettings.constants);
    setVisible(!constants.empty());
}

QWidget* ConstantsPanel::addRow(const NamedConstant& constant) {
    const QString name = QString::fromStdString(constant.name);
    QWidget* control = nullptr;
    if (constant.kind == ConstantKind::Flag) {
        auto* box = named(new QCheckBox, "constant." + name);
        connect(box, &QCheckBox::clicked, this,
                [this, key = constant.name](bool on) { set(key, on ? "true" : "false"); });
        control = box;
    } else {
        auto* field = new SettingField("constant." + name);
        connect(field, &SettingField::entered, this,
                [this, key = constant.name](const std::string& value) { set(key, value); });
        field->setMinimumWidth(40);
        control = field;
    }
    rows->addLayout(makeRow({makeRowLabel(name, control, nameWidth), control}));
    return control;
}

void ConstantsPanel::showConstant(QWidget* control, const NamedConstant& constant) {
    if (auto* field = qobject_cast<SettingField*>(control)) {
        field->showSetting(constant.value);
    } else if (auto* box = qobject_cast<QCheckBox*>(control)) {
        box->setChecked(constant.value == "true" || constant.value == "1");
    }
    if (!constant.written.empty() && constant.value != constant.written) {
        setTone(control, "warning");
        control->setToolTip(
            plainToolTip(tr("The source has %1.").arg(QString::fromStdString(constant.written))));
        return;
    }
    showGuess(control, constant.isGuess ? tr("It goes by the name.").toStdString() : "",
              constant.origin == ConstantOrigin::Template ? tr("A template parameter.") : "");
}

void ConstantsPanel::set(const std::string& name, const std::string& value) {
    workbench.changeSettings([&](RunSettings& settings) {
        if (value.empty()) {
            settings.constants.erase(name);
        } else {
            settings.constants[name] = value;
        }
    });
}

}  // namespace warplens
