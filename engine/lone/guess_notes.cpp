#include "engine/lone/guess_notes.h"

#include "engine/checks/naming.h"
#include "engine/lone/expectations.h"
#include "engine/lone/numbers.h"

#include <fmt/ranges.h>

namespace warplens::lone {
namespace {

Offer change(std::string label, std::string setting, std::string value = {}) {
    Offer offer;
    offer.label = std::move(label);
    offer.setting = std::move(setting);
    offer.value = std::move(value);
    return offer;
}

Offer tryScalars(const std::map<std::string, int64_t>& values) {
    std::vector<std::string> shown;
    std::string list;
    for (const auto& [name, value] : values) {
        shown.push_back(fmt::format("{} = {}", name, value));
        list += fmt::format("{}={} ", name, value);
    }
    return change(fmt::format("Try {}", fmt::join(shown, ", ")), "scalars", list);
}

/// The pointers are a launch's first arrays.
const Argument* arrayOf(const Setup& setup, const Kernel& kernel, const Finding& finding) {
    uint32_t id = 0;
    for (size_t place = 0; !finding.elements.empty() && place < kernel.inputs.size(); ++place) {
        if (setup.arguments[place].isArray && id++ == finding.elements[0].array) {
            return &setup.arguments[place];
        }
    }
    return nullptr;
}

bool recurs(const Finding& finding, const TrialRun& trial) {
    return std::ranges::any_of(trial.mistakes, [&](const Finding& other) {
        return other.kind == finding.kind &&
               (other.line == finding.line ||
                std::ranges::count(other.relatedLines, finding.line) != 0);
    });
}

bool isRight(const std::optional<TrialRun>& trial) {
    return trial && trial->cameToEnd &&
           std::ranges::count(trial->mistakes, wrongResult, &Finding::kind) == 0;
}

class Blamer {
public:
    Blamer(const Setup& guessed, Finding& blamed) : setup(guessed), finding(blamed) {}

    void length(const Argument& array) {
        if (array.guess.empty() || finding.elements[0].index < 0) {
            return;
        }
        const std::string count = std::to_string(array.count);
        guesses.push_back(
            fmt::format("{} has {} elements", array.name,
                        array.length == count ? count : array.length + " = " + count));
        finding.offers.push_back(
            change("Change the length of " + array.name, "length." + array.name));
    }

    void partialTiles(const std::optional<TrialRun>& without) {
        if (!without || recurs(finding, *without)) {
            return;
        }
        std::vector<std::string> values;
        values.reserve(setup.wholeValues.size());
        for (const auto& [name, whole] : setup.wholeValues) {
            values.push_back(name + " = " + choiceFor(setup.arguments, name)->value);
        }
        if (!values.empty()) {
            guesses.push_back(fmt::format("{} leave{} threads to spare", fmt::join(values, " and "),
                                          values.size() == 1 ? "s" : ""));
            finding.offers.push_back(tryScalars(setup.wholeValues));
        }
    }

    void indices(const std::set<int>& pickers) {
        for (const Argument& argument : setup.arguments) {
            const bool countsUp =
                argument.fill == Fill::Iota &&
                pickers.contains(static_cast<int>(&argument - setup.arguments.data()));
            if ((argument.fill == Fill::Formula || countsUp) && !argument.contentsGuess.empty()) {
                guesses.push_back(
                    fmt::format("{}[i] is {}", argument.name, countsUp ? "i" : argument.contents));
                finding.offers.push_back(
                    change("Change what " + argument.name + " holds", "fill." + argument.name));
            }
        }
    }

    void block() {
        if (!setup.blockGuess.empty() && !setup.blockGuess.starts_with("From")) {
            guesses.push_back(fmt::format("a block has {} threads", extentText(setup.shape.block)));
            finding.offers.push_back(change("Change the block", "block"));
        }
    }

    /// `remark` says why the blocks are suspect.
    void grid(std::string_view remark) {
        guesses.push_back(
            fmt::format("the grid has {} blocks, and {}", extentText(setup.shape.grid), remark));
        finding.offers.push_back(change("Change the grid", "grid"));
    }

    void scalars() {
        std::vector<std::string> values;
        for (const Argument& argument : setup.arguments) {
            if (!argument.isArray && !argument.guess.empty()) {
                if (values.empty()) {
                    finding.offers.push_back(
                        change("Change the arguments", "scalar." + argument.name));
                }
                values.push_back(argument.name + " = " + argument.value);
            }
        }
        if (!values.empty()) {
            guesses.push_back(fmt::format("{}", fmt::join(values, ", ")));
        }
    }

    void constants(std::span<const NamedConstant> all) {
        for (const NamedConstant& constant : all) {
            if (constant.isGuess && constant.kind == ConstantKind::Number) {
                guesses.push_back(constant.name + " is " + constant.value);
                finding.offers.push_back(
                    change("Change " + constant.name, "constant." + constant.name));
            }
        }
    }

    std::vector<std::string> guesses;

private:
    const Setup& setup;
    Finding& finding;
};

}  // namespace

void blameGuesses(const Setup& setup, const Kernel& kernel,
                  std::span<const NamedConstant> constants, const SecondGuesses& tried,
                  Finding& finding) {
    const std::string& kind = finding.kind;
    const bool isOnSpeed =
        kind == kinds::uncoalesced || kind == kinds::bankConflict || kind == kinds::divergence;
    if (finding.severity == Severity::Note && !isOnSpeed) {
        return;
    }
    Blamer blamer(setup, finding);
    const Argument* array = arrayOf(setup, kernel, finding);
    const bool isByData = array != nullptr && setup.sparseArrays.contains(array->name);
    if (kind == kinds::outOfBounds && array != nullptr) {
        blamer.length(*array);
        if (finding.elements[0].index >= 0) {
            blamer.partialTiles(tried.wholeBlocks);
        }
    } else if (kind == wrongResult) {
        if (isRight(tried.oneBlock)) {
            blamer.grid("with one block the values agree");
        } else if (tried.oneBlock && kernel.staticSharedBytes + setup.shape.sharedBytes != 0 &&
                   std::cmp_equal(finding.elements.at(0).index, setup.shape.block.count())) {
            blamer.grid("the first block's values agree");
            blamer.constants(constants);
        }
        if (isRight(tried.wholeBlocks)) {
            blamer.partialTiles(tried.wholeBlocks);
        }
    } else if (isOnSpeed || kind == kinds::outOfBounds || kind == kinds::warpMask ||
               kind == kinds::invalidLaunch ||
               (kind == kinds::uninitializedRead && array == nullptr &&
                !finding.elements.empty())) {
        blamer.block();
        blamer.constants(constants);
    } else if (kind == kinds::barrierDivergence) {
        blamer.partialTiles(tried.wholeBlocks);
    } else if (kind == kinds::assertion || kind == kinds::divisionByZero || kind == kinds::hang ||
               kind == kinds::misalignedAccess) {
        blamer.scalars();
        blamer.block();
    } else if (kind == kinds::nullPointer) {
        for (const Argument& argument : setup.arguments) {
            if (argument.isArray &&
                std::ranges::count(argument.type->fields, Scalar::Pointer, &Field::scalar) != 0) {
                blamer.guesses.push_back("the pointers inside " + argument.name +
                                         " are null, until a main sets them up");
            }
        }
    }
    if (isByData && (kind == kinds::outOfBounds || kind == kinds::dataRace)) {
        blamer.indices(setup.sparseArrays.at(array->name));
    }
    if (!blamer.guesses.empty()) {
        finding.guess =
            fmt::format("Depends on {}: {}.", blamer.guesses.size() == 1 ? "a guess" : "guesses",
                        fmt::join(blamer.guesses, "; "));
    }
}

void noteAssumedSizes(const Setup& setup, const Kernel& kernel, Findings& findings) {
    std::vector<std::string> rules;
    std::map<std::string, int64_t> others;
    for (const auto& [name, multiple] : setup.multiples) {
        rules.push_back(
            fmt::format("{} {}a multiple of {}", name, rules.empty() ? "is " : "", multiple));
        others[name] = wholeOf(choiceFor(setup.arguments, name)->value) - 1;
    }
    if (!setup.smallerBlockFails.empty()) {
        findings.add("assumed-size", Severity::Note, kernel.place,
                     Words{fmt::format("{} assumes blocks of {} threads", kernel.name,
                                       setup.shape.block.count()),
                           setup.smallerBlockFails,
                           {},
                           {},
                           {change("Change the block", "block")}});
    } else if (!setup.ghostCells.empty()) {
        const auto [place, cells] = *setup.ghostCells.begin();
        const std::string& name = setup.arguments[place].name;
        findings.add(
            "assumed-size", Severity::Note, kernel.place,
            Words{
                fmt::format("{} assumes {} on each side of {}", kernel.name,
                            counted(cells, "ghost cell"), name),
                fmt::format("It is told of no size and reads past both ends, so it was given {} + "
                            "{} of a longer array. With a plain array it runs out of bounds.",
                            name, cells),
                {},
                {},
                {change("Change the length of " + name, "length." + name)}});
    } else if (!rules.empty()) {
        findings.add(
            "assumed-size", Severity::Note, kernel.place,
            Words{fmt::format("{} assumes that {}", kernel.name, fmt::join(rules, ", ")),
                  "Nothing in it provides for a remainder, so the sizes were guessed to have none. "
                  "With other sizes it may run past its arrays, or leave elements out.",
                  {},
                  {},
                  {tryScalars(others)}});
    }
}

}  // namespace warplens::lone
