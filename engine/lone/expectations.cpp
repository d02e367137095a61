#include "engine/lone/expectations.h"

#include "engine/checks/naming.h"
#include "engine/lone/numbers.h"
#include "engine/lone/setup.h"
#include "engine/model/stretches.h"
#include "engine/model/values.h"

#include <cmath>
#include <fmt/format.h>
#include <ranges>

namespace warplens::lone {
namespace {

constexpr size_t mostExamples = 16;
/// A float near zero is the difference of larger ones, and has their rounding: it is judged as if
/// it were this share of the array's mean.
constexpr long double leastShare = 0.01;

bool agree(Number actual, Number expected, long double tolerance, long double floor) {
    if (actual.value == expected.value ||
        (std::isnan(actual.value) && std::isnan(expected.value))) {
        return true;
    }
    return !actual.isWhole && std::isfinite(expected.value) &&
           std::abs(actual.value - expected.value) <=
               tolerance * std::max(std::abs(expected.value), floor);
}

}  // namespace

Expectations::Expectations(const Bench& surroundings, Inputs& arguments, const Kernel* reference)
    : bench(surroundings), inputs(arguments) {
    const std::vector<Argument>& all = inputs.setup.arguments;
    for (size_t place = 0; place < all.size(); ++place) {
        const ArrayChoice* choice = choiceFor(bench.request.arrays, all[place].name);
        if (all[place].isArray && choice != nullptr &&
            !(choice->expected.empty() && choice->expectedValues.empty())) {
            expect(place, *choice);
        }
    }
    try {
        if (reference != nullptr) {
            runReference(*reference);
        }
    } catch (const BadFormula& reason) {
        problem = fmt::format("{} cannot be the reference: {}", reference->name, reason.what());
    }
}

void Expectations::expect(size_t place, const ArrayChoice& choice) {
    const Argument& argument = inputs.setup.arguments[place];
    auto& [check, bytes] = arrays[place];
    check.array = argument.name;
    const char* numbers = choice.expectedInputs != 0 ? "the pinned run" : "the given values";
    check.source = choice.expected.empty() ? numbers : choice.expected;
    if (choice.expected.empty() && choice.expectedInputs != 0 &&
        choice.expectedInputs != inputs.setup.inputsDigest) {
        check.problem = "the pinned run had other inputs";
        return;
    }
    try {
        bytes.resize(argument.count * argument.type->size);
        if (!choice.expected.empty()) {
            inputs.evaluate(choice.expected, place, bytes.data());
        } else if (bytes = elementsOf(readTable(choice.expectedValues), *argument.type);
                   bytes.size() != argument.count * argument.type->size) {
            throw BadFormula(fmt::format("they are for {}, and it has {}",
                                         counted(bytes.size() / argument.type->size, "element"),
                                         argument.count));
        }
    } catch (const BadFormula& reason) {
        bytes.clear();
        check.problem = reason.what();
        problem = fmt::format("The expected values of {} cannot be used: {}", argument.name,
                              reason.what());
    }
}

void Expectations::runReference(const Kernel& reference) {
    // Trial runs reset the constants, which the launch still needs.
    std::vector<std::vector<uint8_t>> constants;
    constants.reserve(bench.openConstants.size());
    for (const Allocation* constant : bench.openConstants) {
        constants.emplace_back(constant->storage.data(), constant->storage.data() + constant->size);
    }
    const auto restore = [&](const void* /*unused*/) {
        for (size_t place = 0; place < constants.size(); ++place) {
            std::ranges::copy(constants[place], bench.openConstants[place]->storage.data());
        }
    };
    const std::unique_ptr<const void, decltype(restore)> atEnd(this, restore);
    const std::vector<Argument>& all = inputs.setup.arguments;
    LoneSetup setup = setupLike(bench, reference, inputs.setup);
    Inputs copies(bench, reference, setup);
    for (const auto& [place, cells] : inputs.ghostCells) {
        if (const Argument* twin = choiceFor(setup.arguments, all[place].name)) {
            copies.ghostCells[twin - setup.arguments.data()] = cells;
        }
    }
    copies.allocate();
    restore(nullptr);
    std::map<size_t, const Allocation*> twins;
    for (size_t own = 0; own < reference.inputs.size(); ++own) {
        const size_t place = choiceFor(all, setup.arguments[own].name) - all.data();
        if (all[place].isArray) {
            const Allocation& original = inputs.array(place);
            std::copy_n(original.storage.data(), original.size, copies.array(own).storage.data());
            twins[place] = &copies.array(own);
        }
    }
    const TrialRun run = runUnseen(bench, reference, copies);
    if (!run.mistakes.empty() && run.mistakes[0].severity == Severity::Error) {
        throw BadFormula(fmt::format("it has a mistake of its own on line {}. {}",
                                     run.mistakes[0].line, run.mistakes[0].message));
    }
    if (!run.cameToEnd) {
        throw BadFormula("it does not come to its end");
    }
    for (const auto& [place, twin] : twins) {
        if ((twin->lastWriter || all[place].written) && !arrays.contains(place)) {
            arrays[place] = {{{}, all[place].name, reference.name},
                             {twin->storage.data(), twin->storage.data() + twin->size}};
        }
    }
}

void Expectations::eachDifference(size_t place, const std::function<void(uint64_t)>& visit) {
    const ElementType& type = *inputs.setup.arguments[place].type;
    const std::vector<uint8_t>& expected = arrays.at(place).bytes;
    const Storage& storage = inputs.array(place).storage;
    const uint64_t count = expected.size() / type.size;
    long double total = 0;
    for (uint64_t index = 0; index < count; ++index) {
        const double size = std::abs(elementNumber(type, &expected[index * type.size]));
        total += std::isfinite(size) ? size : 0;
    }
    for (uint64_t index = 0; index < count; ++index) {
        if (std::ranges::any_of(type.fields, [&](const Field& field) {
                const uint64_t offset = index * type.size + field.offset;
                return !storage.allSet(offset, 1) ||
                       !agree(loadNumber(field.scalar, storage.data() + offset),
                              loadNumber(field.scalar, &expected[offset]), bench.request.tolerance,
                              leastShare * total / count);
            })) {
            visit(index);
        }
    }
}

void Expectations::judge(Findings& findings, Place fallback) {
    for (auto& [place, expected] : arrays) {
        const Argument& argument = inputs.setup.arguments[place];
        const Allocation& allocation = inputs.array(place);
        const ElementType& type = *argument.type;
        ValueCheck& check = expected.check;
        check.compared = expected.bytes.size() / type.size;
        std::vector<ElementRef> examples;
        const auto id = static_cast<uint32_t>(std::ranges::count(
            inputs.setup.arguments | std::views::take(place), true, &Argument::isArray));
        eachDifference(place, [&](uint64_t index) {
            if (++check.differing <= mostExamples) {
                examples.push_back({id, 0, static_cast<int64_t>(index)});
            }
        });
        if (examples.empty()) {
            continue;
        }
        const uint64_t offset = examples[0].index * type.size;
        const Place store = allocation.lastWriter ? allocation.lastWriter->store : fallback;
        findings
            .add(wrongResult, Severity::Error, store,
                 [&](Finding& finding) {
                     const bool isSet = allocation.storage.allSet(offset, 1);
                     finding.message = fmt::format(
                         "{}[{}] {}, and should be {}", argument.name, examples[0].index,
                         isSet ? "is " + elementText(type, allocation.storage.data() + offset)
                               : "has no value",
                         elementText(type, &expected.bytes[offset]));
                     const bool isFloat =
                         !loadNumber(type.fields[0].scalar, &expected.bytes[offset]).isWhole;
                     finding.explanation =
                         fmt::format("{} of the {} of {} {} from {}{}.", check.differing,
                                     counted(check.compared, "element"), argument.name,
                                     check.differing == 1 ? "differs" : "differ", check.source,
                                     isFloat ? fmt::format(" by more than a relative {:g}",
                                                           bench.request.tolerance)
                                             : "");
                     finding.launch = 0;
                     finding.elements = examples;
                 })
            .count += check.differing - 1;
    }
}

void Expectations::draw(ArrayPicture& picture, bool isFinal) {
    for (const auto& [place, expected] : arrays) {
        if (expected.check.array != picture.name || picture.space == Space::Shared ||
            expected.bytes.empty()) {
            continue;
        }
        const uint8_t* first = &expected.bytes[picture.first * picture.type->size];
        picture.expected.assign(first, first + picture.values.size());
        picture.expectedFrom = expected.check.source;
        if (!isFinal) {
            continue;
        }
        StretchBuilder wrong;
        eachDifference(place, [&](uint64_t index) {
            wrong.add(static_cast<int64_t>(index));
            if (index - picture.first < picture.marks.size()) {
                picture.marks[index - picture.first] |= static_cast<uint8_t>(Mark::Wrong);
            }
        });
        if (picture.overview) {
            picture.overview->wrong = wrong.take();
        }
    }
}

std::vector<ValueCheck> Expectations::checks() const {
    std::vector<ValueCheck> all;
    all.reserve(arrays.size());
    for (const auto& [place, expected] : arrays) {
        all.push_back(expected.check);
    }
    return all;
}

}  // namespace warplens::lone
