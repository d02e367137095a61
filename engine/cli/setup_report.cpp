#include "engine/cli/setup_report.h"

#include "engine/checks/naming.h"

#include <fmt/ranges.h>

namespace warplens {

std::vector<std::string> setupLines(const LoneSetup& setup, const Report& report) {
    std::vector<std::string> arguments;
    std::vector<std::string> guesses;
    for (const auto& [part, reason] : {std::pair{"the grid", &setup.gridGuess},
                                       {"the block", &setup.blockGuess},
                                       {"the shared bytes", &setup.sharedGuess}}) {
        if (!reason->empty() && (reason != &setup.sharedGuess || setup.usesDynamicShared)) {
            guesses.emplace_back(part);
        }
    }
    for (const Argument& argument : setup.arguments) {
        arguments.push_back(argument.isArray
                                ? fmt::format("{}[{}]", argument.name, argument.count)
                                : fmt::format("{} = {}", argument.name, argument.value));
        if (!argument.guess.empty()) {
            guesses.push_back(argument.isArray
                                  ? fmt::format("{}[{}]", argument.name, argument.length)
                                  : argument.name);
        }
        if (!argument.contentsGuess.empty() && argument.fill == Fill::Formula) {
            guesses.push_back(fmt::format("{}[i] = {}", argument.name, argument.contents));
        }
    }
    const Shape& shape = setup.shape;
    std::vector lines{fmt::format(
        "ran {}<<<{}, {}{}>>>({})", setup.kernel, extentText(shape.grid), extentText(shape.block),
        setup.usesDynamicShared ? fmt::format(", {}", shape.sharedBytes) : "",
        fmt::join(arguments, ", "))};
    if (!guesses.empty()) {
        lines.push_back(fmt::format("guessed {}", fmt::join(guesses, ", ")));
    }
    for (const ValueCheck& check : report.valueChecks) {
        if (check.compared != 0 && check.differing == 0) {
            lines.push_back(fmt::format("{} agrees with {} in {}", check.array, check.source,
                                        counted(check.compared, "element")));
        }
    }
    if (report.valueChecks.empty()) {
        lines.emplace_back("values were not checked; --expect and --reference do that");
    }
    return lines;
}

}  // namespace warplens
