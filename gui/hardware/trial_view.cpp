#include "gui/hardware/trial_view.h"

#include "engine/model/values.h"
#include "gui/hardware/sweep_plot.h"
#include "gui/hardware/value_strip.h"
#include "gui/theme/widgets.h"
#include "gui/theme/words.h"

#include <algorithm>

namespace warplens {
namespace {

constexpr size_t mostArrays = 3;

/// With no values of its own, the reference's cell.
ValueStrip::Cell cellOf(const TrialArray& array, const TrialValues* own, size_t at) {
    const std::vector<uint8_t>& bytes = own != nullptr ? own->values : array.reference;
    const uint64_t index = array.first + at;
    return {index, QString::fromStdString(array.name) + '[' + QString::number(index) + ']',
            QString::fromStdString(elementText(*array.type, &bytes[at * array.type->size])),
            own != nullptr ? differenceAt(array, *own, at) : Difference::None};
}

/// What each outcome of each build holds in one array.
std::vector<const TrialValues*> valuesOf(const Trial& trial, size_t place) {
    std::vector<const TrialValues*> all;
    for (const TrialBuild& build : trial.builds) {
        for (const TrialOutcome& outcome : build.outcomes) {
            all.push_back(&outcome.arrays[place]);
        }
    }
    return all;
}

QString duration(double milliseconds) {
    return milliseconds < 1 ? TrialView::tr("%1 µs").arg(1000 * milliseconds, 0, 'f', 1)
                            : TrialView::tr("%1 ms").arg(milliseconds, 0, 'f', 2);
}

}  // namespace

TrialView::TrialView(const Trial& trial) {
    chooseArrays(trial);
    QVBoxLayout* column = makeColumn(this, {}, 4);
    if (!trial.problem.empty()) {
        column->addWidget(
            named(makeParagraph(QString::fromStdString(trial.problem), "caution"), "trialProblem"));
    }
    if (!arrays.empty() && (trial.hasEmulator || !trial.builds.empty())) {
        column->addWidget(
            named(makeParagraph(trial.hasEmulator
                                    ? tr("Emulator (with a race, it can be wrong too)")
                                    : tr("The commonest result, since the emulator gave none"),
                                "strong"),
                  "reference"));
        addValues(*column, trial, nullptr);
        column->addSpacing(4);
    }
    QHBoxLayout* builds = makeRow({}, 14);
    for (const TrialBuild& build : trial.builds) {
        builds->addWidget(makeBuild(trial, build), 1);
    }
    column->addLayout(builds);
    if (!trial.sweep.empty() || !trial.noSweep.empty()) {
        column->addSpacing(4);
        column->addWidget(makeLabel(tr("Other block sizes"), "strong"));
    }
    if (!trial.sweep.empty()) {
        column->addWidget(new SweepPlot(trial));
    } else if (!trial.noSweep.empty()) {
        column->addWidget(named(
            makeParagraph(tr("Not tried. %1").arg(QString::fromStdString(trial.noSweep)), "hint"),
            "noSweep"));
    }
}

void TrialView::chooseArrays(const Trial& trial) {
    std::vector<ShownArray> alike;
    for (size_t place = 0; place < trial.arrays.size(); ++place) {
        ShownArray shown{place, tellingElements(trial, place)};
        std::vector<const TrialValues*> all = valuesOf(trial, place);
        const bool differs =
            std::ranges::any_of(all, [](const TrialValues* own) { return own->differing != 0; });
        all.push_back(nullptr);
        for (const TrialValues* own : all) {
            for (const size_t at : shown.elements) {
                const ValueStrip::Cell cell = cellOf(trial.arrays[place], own, at);
                const qsizetype sign = differs ? 2 : 0;
                shown.characters =
                    std::max(shown.characters,
                             clampToInt(std::max(cell.name.size(), cell.value.size() + sign)));
            }
        }
        (differs ? arrays : alike).push_back(std::move(shown));
    }
    if (arrays.empty()) {
        arrays = std::move(alike);
    }
    arrays.resize(std::min(arrays.size(), mostArrays));
}

void TrialView::addValues(QVBoxLayout& column, const Trial& trial,
                          const TrialOutcome* outcome) const {
    for (const ShownArray& shown : arrays) {
        const TrialValues* own = outcome != nullptr ? &outcome->arrays[shown.place] : nullptr;
        std::vector<ValueStrip::Cell> cells;
        cells.reserve(shown.elements.size());
        for (const size_t at : shown.elements) {
            cells.push_back(cellOf(trial.arrays[shown.place], own, at));
        }
        column.addWidget(named(new ValueStrip(std::move(cells), shown.characters), "values"));
    }
}

QWidget* TrialView::makeBuild(const Trial& trial, const TrialBuild& build) const {
    QWidget* sheet = named(new QWidget, build.optimised ? "optimised" : "debug");
    QVBoxLayout* column = makeColumn(sheet, {}, 2);
    column->addWidget(
        makeLabel(build.optimised ? tr("Optimised build") : tr("Debug build (-G)"), "strong"));
    column->addWidget(named(
        makeParagraph(
            tr("%1 in %2\nMedian %3, %4")
                .arg(Words::counted(build.distinct, tr("distinct result"), tr("distinct results")),
                     Words::counted(build.runs, tr("run"), tr("runs")),
                     duration(build.milliseconds),
                     Words::counted(build.registers, tr("register"), tr("registers"))),
            "hint"),
        "facts"));
    for (const TrialOutcome& outcome : build.outcomes) {
        const Tally counts = tally(trial, outcome);
        constexpr std::array tones{"success", "warning", "error"};
        QLabel* label = named(
            makeParagraph(tr("%1: %2").arg(Words::counted(outcome.count, tr("run"), tr("runs")),
                                           verdict(trial, counts)),
                          "outcome"),
            "outcome");
        setTone(label, tones.at(static_cast<size_t>(counts.worst())));
        column->addSpacing(3);
        column->addWidget(label);
        addValues(*column, trial, &outcome);
    }
    if (build.distinct > build.outcomes.size()) {
        column->addWidget(
            makeParagraph(tr("and %1").arg(Words::counted(build.distinct - build.outcomes.size(),
                                                          tr("more result"), tr("more results"))),
                          "hint"));
    }
    column->addStretch(1);
    return sheet;
}

QString TrialView::verdict(const Trial& trial, const Tally& counts) {
    if (counts.total() == 0) {
        return trial.hasEmulator ? tr("the emulator's result") : tr("the commonest result");
    }
    QString differ = Words::counted(counts.total(), tr("element differs"), tr("elements differ"));
    if (counts.rounding == 0) {
        return differ;
    }
    if (counts.rounding == counts.total()) {
        return tr("only rounding, in %1")
            .arg(Words::counted(counts.rounding, tr("element"), tr("elements")));
    }
    return (counts.unseen == 0 ? tr("%1, %2 only by rounding")
                               : tr("%1, at least %2 only by rounding"))
        .arg(differ, Words::number(counts.rounding));
}

}  // namespace warplens
