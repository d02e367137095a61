#include "gui/launch/launch_panel.h"

#include "gui/launch/number_slider.h"
#include "gui/launch/setting_field.h"
#include "gui/state/workbench.h"
#include "gui/theme/widgets.h"
#include "gui/theme/words.h"

#include <QCheckBox>

namespace warplens {
namespace {

constexpr std::array axes{&Dim3::x, &Dim3::y, &Dim3::z};
constexpr std::array axisNames{"x", "y", "z"};

}  // namespace

LaunchPanel::LaunchPanel(Workbench& bench)
    : workbench(bench), shared(new NumberSlider(tr("Shared"), "shared", 0, 12288, 4)),
      linked(named(withRole(new QCheckBox(tr("Grid follows block")), "small"), "linked")),
      summary(makeParagraph({}, "hint")),
      overrideText(named(makeParagraph({}, "caution"), "override")),
      reset(makeButton(tr("Reset"), "resetSizes", "small")) {
    QVBoxLayout* column = makeColumn(this, {}, 4);
    column->addLayout(makeRow({makeLabel(tr("Launch"), "heading"), nullptr, linked}));
    for (size_t axis = 0; axis < axes.size(); ++axis) {
        const QString name = axisNames.at(axis);
        grid.at(axis) =
            new NumberSlider(tr("Grid %1").arg(name), "grid." + name, 1, axis == 0 ? 1024 : 64);
        block.at(axis) =
            new NumberSlider(tr("Block %1").arg(name), "block." + name, 1, axis == 0 ? 1024 : 64);
        connect(grid.at(axis), &NumberSlider::edited, this,
                [this, axis](int value) { setGrid(axis, value); });
        connect(block.at(axis), &NumberSlider::edited, this,
                [this, axis](int value) { setBlock(axis, value); });
    }
    for (const auto& sliders : {grid, block}) {
        for (NumberSlider* slider : sliders) {
            column->addWidget(slider);
        }
    }
    column->addWidget(shared);
    column->addWidget(summary);
    column->addLayout(makeRow({overrideText, reset}));

    shared->setToolTip(tr("Bytes of dynamic shared memory for each block"));
    linked->setToolTip(
        tr("Changing the block also changes the grid, so that as many threads run."));
    linked->setChecked(true);
    reset->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
    connect(shared, &NumberSlider::edited, this, [this](int bytes) {
        changeSizes([&](RunSettings& settings) { settings.sharedBytes = bytes; });
    });
    connect(reset, &QPushButton::clicked, this,
            [this] { workbench.changeSettings(&RunSettings::clearSizes); });
    connect(&workbench, &Workbench::changed, this, &LaunchPanel::refresh);
    revealOnRequest(this, workbench);
}

void LaunchPanel::refresh() {
    const std::optional<Shape> known = shape();
    const Shape sizes = known.value_or(Shape{});
    const Launch* launch = workbench.launch();
    const Shape written = launch != nullptr && isWholeProgram() ? launch->writtenShape : sizes;
    const int dimensions = std::max({sizes.grid.dimensions(), sizes.block.dimensions(),
                                     written.grid.dimensions(), written.block.dimensions(),
                                     launch != nullptr ? static_cast<int>(launch->dimensions) : 1});
    const RunSettings& settings = workbench.document().settings;
    const LoneSetup* setup = workbench.result().setup.get();
    const auto guess = [&](bool isChosen, std::string LoneSetup::* reason) {
        return isChosen || setup == nullptr ? std::string() : setup->*reason;
    };
    const auto show = [&](NumberSlider* slider, uint64_t value, uint64_t inSource, bool used,
                          const std::string& reason) {
        slider->setValue(clampToInt(value));
        if (value != inSource) {
            slider->setOverridden();
        } else {
            slider->setGuess(reason);
        }
        slider->setEnabled(known.has_value());
        slider->setVisible(used);
    };
    for (int axis = 0; axis < std::ssize(axes); ++axis) {
        const auto along = axes.at(axis);
        show(grid.at(axis), sizes.grid.*along, written.grid.*along, axis < dimensions,
             guess(settings.grid.has_value(), &LoneSetup::gridGuess));
        show(block.at(axis), sizes.block.*along, written.block.*along, axis < dimensions,
             guess(settings.block.has_value(), &LoneSetup::blockGuess));
    }
    show(shared, sizes.sharedBytes, written.sharedBytes,
         sizes.sharedBytes != 0 || written.sharedBytes != 0 ||
             (launch != nullptr && launch->usesDynamicShared),
         guess(settings.sharedBytes.has_value(), &LoneSetup::sharedGuess));
    showText(summary, known ? Words::shape(sizes) : QString());
    refreshOverride();
}

void LaunchPanel::refreshOverride() {
    const RunSettings& settings = workbench.document().settings;
    const Launch* launch = workbench.launch();
    QString text;
    if (isWholeProgram() && settings.hasSizes()) {
        text =
            launch != nullptr && settings.overriddenLaunch == workbench.selection().page().launch
                ? tr("Overrides %1 on line %2.")
                      .arg(Words::brackets(launch->writtenShape))
                      .arg(launch->line)
                : tr("The sizes of launch %1 are overridden.").arg(settings.overriddenLaunch + 1);
    }
    showText(overrideText, text);
    reset->setVisible(!text.isEmpty());
}

void LaunchPanel::setGrid(size_t axis, uint32_t blocks) {
    Dim3 wanted = shape().value_or(Shape{}).grid;
    wanted.*axes.at(axis) = blocks;
    changeSizes([&](RunSettings& settings) { settings.grid = wanted; });
}

void LaunchPanel::setBlock(size_t axis, uint32_t threads) {
    const auto along = axes.at(axis);
    Shape wanted = shape().value_or(Shape{});
    if (wanted != lastLinked) {
        covered = wanted;
    }
    wanted.block.*along = threads;
    if (linked->isChecked()) {
        const uint64_t total = uint64_t{covered.grid.*along} * covered.block.*along;
        wanted.grid.*along = std::max(1, clampToInt((total + threads - 1) / threads));
        lastLinked = wanted;
    }
    changeSizes([&](RunSettings& settings) {
        // A guessed grid follows by itself, and keeps the spare threads that show a missing guard.
        if (settings.grid || isWholeProgram() || !linked->isChecked()) {
            settings.grid = wanted.grid;
        }
        settings.block = wanted.block;
    });
}

void LaunchPanel::changeSizes(const std::function<void(RunSettings&)>& change) {
    const uint32_t viewed = workbench.selection().page().launch;
    workbench.selection().stayOnLaunch();
    workbench.changeSettings([&](RunSettings& settings) {
        if (settings.overriddenLaunch != viewed) {
            settings.clearSizes();
            settings.overriddenLaunch = viewed;
        }
        change(settings);
    });
}

bool LaunchPanel::isWholeProgram() const {
    const RunResult& result = workbench.result();
    return result.lastRun && !result.setup && result.outline->hasMain &&
           workbench.document().settings.kernel.empty();
}

std::optional<Shape> LaunchPanel::shape() const {
    const RunSettings& settings = workbench.document().settings;
    if (const auto& setup = workbench.result().setup) {
        return settings.appliedTo(setup->shape);
    }
    const Launch* launch = workbench.launch();
    if (launch == nullptr) {
        return std::nullopt;
    }
    const bool overridden = settings.overriddenLaunch == workbench.selection().page().launch;
    return overridden ? settings.appliedTo(launch->writtenShape) : launch->writtenShape;
}

}  // namespace warplens
