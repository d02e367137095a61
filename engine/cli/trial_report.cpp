#include "engine/cli/trial_report.h"

#include "engine/checks/naming.h"
#include "engine/model/values.h"

#include <fmt/ranges.h>

namespace warplens {
namespace {

/// Each array by its first element that differs.
std::string differences(const Trial& trial, const TrialOutcome& outcome) {
    std::vector<std::string> parts;
    for (size_t place = 0; place < trial.arrays.size(); ++place) {
        const TrialArray& array = trial.arrays[place];
        const TrialValues& own = outcome.arrays[place];
        const auto mismatch = std::ranges::mismatch(own.values, array.reference).in1;
        const size_t index = (mismatch - own.values.begin()) / array.type->size;
        if (mismatch != own.values.end()) {
            parts.push_back(fmt::format(
                "{}[{}] = {}, where {} gives {}{}", array.name, array.first + index,
                elementText(*array.type, &own.values[index * array.type->size]),
                trial.hasEmulator ? "the emulator" : "the commonest run",
                elementText(*array.type, &array.reference[index * array.type->size]),
                own.differing > 1 ? fmt::format(", and {} more", own.differing - 1) : ""));
        } else if (own.differing != 0) {
            parts.push_back(
                fmt::format("{} of {} differ", counted(own.differing, "element"), array.name));
        }
    }
    if (parts.empty()) {
        return trial.hasEmulator ? "the emulator's result" : "the commonest result";
    }
    return fmt::format("{}", fmt::join(parts, "; "));
}

}  // namespace

std::string trialText(const Trial& trial) {
    std::string text =
        fmt::format("{}<<<{}, {}>>>, unchecked, on the {}\n", trial.kernel,
                    extentText(trial.shape.grid), extentText(trial.shape.block), trial.card);
    for (const TrialBuild& build : trial.builds) {
        text += fmt::format("  {}: {} in {}; {:.4g} ms, {} registers\n",
                            build.optimised ? "optimised" : "debug",
                            counted(build.distinct, "distinct result"), counted(build.runs, "run"),
                            build.milliseconds, build.registers);
        for (const TrialOutcome& outcome : build.outcomes) {
            text += fmt::format("    {:4} × {}\n", outcome.count, differences(trial, outcome));
        }
    }
    for (const SweepPoint& point : trial.sweep) {
        text +=
            fmt::format("  blocks of {}: {:.4g} ms, occupancy {:.0f}%\n",
                        extentText(point.shape.block), point.milliseconds, 100 * point.occupancy);
    }
    return text + (trial.problem.empty() ? "" : "  " + trial.problem + "\n");
}

}  // namespace warplens
