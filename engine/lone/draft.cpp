#include "engine/lone/draft.h"

#include "engine/checks/launch_limits.h"
#include "engine/lone/contents_guess.h"
#include "engine/lone/numbers.h"

#include <fmt/format.h>

namespace warplens::lone {
namespace {

/// A rehearsal's arrays hold at most this many elements; what lies beyond is seen all the same.
constexpr double mostRehearsed = 1 << 20;

std::string textOf(const ElementType& type, double value) {
    const Scalar scalar = type.fields[0].scalar;
    if (scalar == Scalar::Bool) {
        return value != 0 ? "true" : "false";
    }
    return scalar == Scalar::F32 || scalar == Scalar::F64
               ? fmt::format("{}", value)
               : fmt::format(
                     "{:.0f}",
                     std::min(value, std::ldexp(1, 8 * static_cast<int>(type.size) - 1) - 1));
}

const ArrayChoice* choiceIn(std::span<const ArrayChoice> choices, const std::string& name) {
    const auto found = std::ranges::find(choices, name, &ArrayChoice::name);
    return found == choices.end() ? nullptr : &*found;
}

/// The columns and rows of the image or the numbers that fill an array; none for other contents.
std::pair<uint64_t, uint64_t> extentOf(const ArrayChoice* choice, const ElementType& type) {
    if (choice != nullptr && choice->fill == Fill::Image && choice->imageWidth != 0) {
        return {choice->imageWidth, choice->pixels.size() / 4 / choice->imageWidth};
    }
    if (choice == nullptr || choice->fill != Fill::Values || type.fields.empty()) {
        return {};
    }
    const Table table = readTable(choice->contents);
    const uint64_t count = table.cells.size() / type.fields.size();
    const uint64_t columns = table.columns != 0 && type.fields.size() == 1 ? table.columns : count;
    return {columns, count / std::max<uint64_t>(columns, 1)};
}

}  // namespace

Draft::Draft(const Bench& surroundings, const Reading& reading, const BlockGuess& block,
             Settled choices)
    : bench(surroundings), kernel(*reading.kernel), layout(reading, block.block, bench.constants),
      settled(std::move(choices)), scalars(guessScalars(layout, given())) {
    // Expected values that a single element can meet would check nothing.
    const bool expectsValues = !bench.request.referenceKernel.empty() ||
                               std::ranges::any_of(settled.arrays, [](const ArrayChoice& choice) {
                                   return !choice.expected.empty();
                               });
    if (expectsValues && layout.assumeLength()) {
        scalars = guessScalars(layout, given());
    }
    fitScalarsToData();
    setup.kernel = kernel.name;
    setup.shape = scalars.sizes.shape;
    setup.shape.sharedBytes = settled.sharedBytes.value_or(0);
    setup.usesDynamicShared = kernel.dynamicShared.has_value();
    setup.blockGuess = block.reason;
    setup.smallerBlockFails = block.smallerFails;
    setup.gridGuess = settled.grid ? settled.gridReason : scalars.gridReason;
    setup.sharedGuess = settled.sharedReason;
    const auto add = [&](const std::string& name, const ElementType& type,
                         bool isArray) -> Argument& {
        Argument& argument = setup.arguments.emplace_back();
        argument.name = name;
        argument.isArray = isArray;
        argument.type = std::make_unique<ElementType>(type);
        return argument;
    };
    for (size_t place = 0; place < kernel.inputs.size(); ++place) {
        const Input& input = kernel.inputs[place];
        if (add(input.name, input.type, input.isPointer).isArray) {
            describeArray(place);
        }
    }
    describeScalars();
    for (const Allocation* constant : bench.openConstants) {
        Argument& argument = add(constant->name, constant->type.value_or(ElementType()), true);
        argument.read = true;
        argument.fill = Fill::Ones;
        argument.contentsGuess = "No host is there to copy values to it.";
        applyChoice(argument);
        argument.length = std::to_string(constant->size / argument.type->size);
        argument.rowLength =
            constant->extents.size() > 1 ? std::to_string(constant->extents.back()) : "";
    }
}

Given Draft::given() const {
    Given result{{}, settled.grid};
    for (int place = 0; place < std::ssize(kernel.inputs); ++place) {
        if (const auto found = settled.scalars.find(kernel.inputs[place].name);
            found != settled.scalars.end()) {
            result.scalars[place] =
                static_cast<double>(plainValue(found->second.first).value_or(Number{1}).value);
        }
    }
    return result;
}

void Draft::fitScalarsToData() {
    for (int place = 0; place < std::ssize(kernel.inputs); ++place) {
        const Input& input = kernel.inputs[place];
        const auto [columns, rows] = extentOf(choiceIn(settled.arrays, input.name), input.type);
        if (!input.isPointer || columns == 0) {
            continue;
        }
        LengthGuess length = guessLength(layout, scalars.sizes, place);
        const auto settle = [&](int scalar, uint64_t value) {
            settled.scalars.try_emplace(kernel.inputs[scalar].name, std::to_string(value),
                                        "It fits the contents of " + input.name + ".");
        };
        std::erase_if(length.scalars, [&](int scalar) {
            const bool countsChannels = isNamed(kernel.inputs[scalar].name, ".*channels?");
            if (countsChannels) {
                settle(scalar, 3);
            }
            return countsChannels;
        });
        const std::vector<int> sides(length.scalars.begin(), length.scalars.end());
        if (sides.size() == 2 && rows > 1) {
            const size_t across =
                length.rowScalars.contains(sides[1]) ||
                        (length.rowScalars.empty() &&
                         !isNamed(kernel.inputs[sides[0]].name, "w|.*(width|cols)"))
                    ? 1
                    : 0;
            settle(sides[across], columns);
            settle(sides[1 - across], rows);
        } else if (sides.size() == 1 && length.rowScalars.contains(sides[0]) && rows > 1) {
            settle(sides[0], columns);
        } else if (sides.size() == 1 && length.rowScalars.empty()) {
            const bool isImage = choiceIn(settled.arrays, input.name)->fill == Fill::Image;
            if (isImage || length.formula.starts_with(kernel.inputs[sides[0]].name)) {
                settle(sides[0], columns * rows - (length.formula.ends_with("+1") ? 1 : 0));
            }
        }
        scalars = guessScalars(layout, given());
    }
}

void Draft::describeScalars() {
    for (int place = 0; place < std::ssize(kernel.inputs); ++place) {
        Argument& argument = setup.arguments[place];
        if (argument.isArray) {
            continue;
        }
        argument.isCount =
            layout.roles[place] == Role::Extent || layout.roles[place] == Role::Window;
        if (const auto found = settled.scalars.find(argument.name);
            found != settled.scalars.end()) {
            std::tie(argument.value, argument.guess) = found->second;
            continue;
        }
        argument.value = textOf(*argument.type, scalars.sizes.scalars[place]);
        argument.guess = scalars.reasons[place];
        if (scalars.wholeValues.contains(place)) {
            setup.wholeValues[argument.name] = scalars.wholeValues[place];
        }
        if (scalars.multiples.contains(place)) {
            setup.multiples[argument.name] = scalars.multiples[place];
        }
    }
}

void Draft::describeArray(size_t place) {
    Argument& argument = setup.arguments[place];
    const auto array = static_cast<int>(place);
    for (const Use& use : layout.reading.uses) {
        argument.read |= use.array == array && use.kind != AccessKind::Write;
        argument.written |= use.array == array && use.kind != AccessKind::Read;
    }
    if (std::set<int> pickers = pickersOfWrites(layout.reading, array); !pickers.empty()) {
        setup.sparseArrays[argument.name] = std::move(pickers);
    }
    const LengthGuess length = guessLength(layout, scalars.sizes, array);
    argument.length = length.formula;
    argument.rowLength = length.rowLength;
    argument.guess = "The kernel's bounds allow this many.";
    const ContentsGuess contents = guessContents(layout, scalars.sizes, array);
    argument.fill = contents.fill;
    argument.contents = contents.formula;
    argument.contentsGuess = contents.reason;
    applyChoice(argument);
    if (!argument.guess.empty() && (length.formula.empty() || length.mayBeLonger)) {
        open[place] = length;
    }
}

void Draft::applyChoice(Argument& argument) const {
    const ArrayChoice* choice = choiceIn(settled.arrays, argument.name);
    if (choice == nullptr) {
        return;
    }
    if (choice->fill != Fill::Automatic) {
        argument.fill = choice->fill;
        argument.contents = choice->fill == Fill::Formula ? choice->contents : "";
        argument.contentsGuess.clear();
    }
    const auto [columns, rows] = extentOf(choice, *argument.type);
    if (!choice->length.empty() || choice->count) {
        argument.length =
            choice->length.empty() ? std::to_string(choice->count.value_or(0)) : choice->length;
        argument.guess.clear();
    } else if (choice->fill == Fill::Values ||
               (choice->fill == Fill::Image && argument.length.empty())) {
        argument.length = std::to_string(columns * rows);
        argument.guess.clear();
    }
}

TrialRun Draft::rehearse() {
    LoneSetup roomy = setup;
    const double largest =
        scalars.sizes.scalars.empty() ? 0 : std::ranges::max(scalars.sizes.scalars);
    for (const auto& [place, length] : open) {
        const double most =
            std::max({static_cast<double>(setup.shape.threads()), largest, length.value});
        roomy.arguments[place].length = fmt::format("{:.0f}", std::min(4 * most, mostRehearsed));
    }
    if (!settled.sharedBytes && kernel.dynamicShared) {
        roomy.shape.sharedBytes =
            limits::sharedBytes - std::min(kernel.staticSharedBytes, limits::sharedBytes);
    }
    Inputs inputs(bench, kernel, roomy);
    markImages(roomy, inputs);
    return tryBriefly(bench, kernel, inputs);
}

bool Draft::leavesGaps(const TrialRun& trial) const {
    LoneSetup copy = setup;
    for (const auto& [place, length] : open) {
        copy.arguments[place].length = "0";
    }
    const Inputs inputs(bench, kernel, copy);
    return trial.cameToEnd && std::ranges::any_of(trial.arrays, [&](const auto& entry) {
               return entry.second.writes != 0 &&
                      entry.second.writes < copy.arguments[entry.first].count;
           });
}

Dim3 Draft::blockForScalars() const {
    Dim3 block = setup.shape.block;
    for (const Limit& limit : layout.reading.limits) {
        const int lead = scalars.sizes.leadOf(limit.value);
        const Symbol* symbol = lead >= 0 ? &layout.reading.symbols[lead] : nullptr;
        if (symbol != nullptr && symbol->kind == Kind::Thread &&
            !layout.reading.varies(limit.bound) &&
            !layout.reading.varies(limit.value.factorOf(lead)) &&
            layout.reading.variablesOf(limit.value).size() == 1 &&
            (layout.reading.has(Kind::Scalar, limit.bound) || limit.bound.number() > 8)) {
            Dim3 wider = block;
            uint32_t& side = wider.*axes.at(symbol->which);
            const double count = std::clamp<double>(scalars.sizes.countOf(limit, lead), 1, 1 << 16);
            side = limit.isImplied
                       ? static_cast<uint32_t>(count)
                       : std::max(side, (static_cast<uint32_t>(count) + side - 1) / side * side);
            block =
                wider.count() <= kernel.mostThreads && (!limit.isImplied || layout.named.empty())
                    ? wider
                    : block;
        }
    }
    return block;
}

void Draft::closeLength(size_t place, const TrialRun& trial) {
    Argument& argument = setup.arguments[place];
    const LengthGuess& length = open.at(place);
    const Reach reach = trial.arrays.contains(place) ? trial.arrays.at(place) : Reach();
    const double extent = std::max(static_cast<double>(reach.extent), length.leastLength);
    const double count = scalars.sizes.valueOf(layout.mainCount);
    argument.read |= reach.isRead;
    argument.written |= reach.writes != 0;
    if (!length.formula.empty() && extent <= length.value) {
        return;
    }
    // Where the data picks the elements, a trial need not come to the last.
    if (length.value == 0 && count > 0 && extent <= count &&
        (extent == 0 || length.isIrregular || layout.assumesLength)) {
        argument.length = formulaOf(layout.reading, layout.mainCount);
        argument.guess = "As many as there is work for threads.";
        return;
    }
    const double unseen =
        extent == 0 ? std::min(static_cast<double>(setup.shape.threads()), mostRehearsed) : 0;
    const double wanted = std::max({extent, unseen, trial.cameToEnd ? 0 : length.value});
    argument.length = wanted == length.value && !length.byLaunch.empty()
                          ? length.byLaunch
                          : fmt::format("{:.0f}", wanted);
    argument.guess = "A trial run reaches this far.";
}

/// A kernel that loads a halo, and is told of no size, cannot know where an array ends. So it must
/// have been given one with a margin on both sides.
void Draft::addGhostCells(size_t place, const Reach& reach) {
    const Reading& reading = layout.reading;
    const bool knowsEnds = std::ranges::any_of(
        reading.limits, [&](const Limit& limit) { return reading.has(Kind::Block, limit.value); });
    const uint64_t threads = setup.shape.threads();
    if (reading.hasShared() && !knowsEnds && reach.writes == 0 && reach.before != 0 &&
        reach.before <= setup.shape.block.x && reach.extent == threads + reach.before) {
        setup.ghostCells[place] = reach.before;
        setup.arguments[place].length = fmt::format("gridDim.x*blockDim.x+{}", 2 * reach.before);
        setup.arguments[place].guess =
            fmt::format("It has {} ghost cells at each end.", reach.before);
    }
}

Setup Draft::finish() {
    const bool choosesShared = !settled.sharedBytes && kernel.dynamicShared;
    const TrialRun trial = !open.empty() || choosesShared ? rehearse() : TrialRun();
    for (const auto& [place, length] : open) {
        closeLength(place, trial);
        if (trial.arrays.contains(place)) {
            addGhostCells(place, trial.arrays.at(place));
        }
    }
    if (choosesShared) {
        setup.shape.sharedBytes =
            std::min(trial.dynamicSharedBytes,
                     limits::sharedBytes - std::min(kernel.staticSharedBytes, limits::sharedBytes));
        setup.sharedGuess = "A trial run reaches this far.";
    }
    Inputs inputs(bench, kernel, setup);
    fillUnusedCounts(inputs);
    markImages(setup, inputs);
    return std::move(setup);
}

/// A count that the kernel never looks at should still agree with its array.
void Draft::fillUnusedCounts(Inputs& inputs) {
    for (size_t place = 0; place < kernel.inputs.size(); ++place) {
        Argument& argument = setup.arguments[place];
        if (layout.roles[place] != Role::None || settled.scalars.contains(argument.name) ||
            !isNamedAsCount(kernel.inputs[place])) {
            continue;
        }
        const std::string owner = argument.name.substr(0, argument.name.rfind('.') + 1);
        // numBRows speaks of B.
        const auto isNamedIn = [&](const Argument& array) {
            return array.isArray && argument.name.find(array.name) != std::string::npos;
        };
        const bool namesOne = std::ranges::any_of(setup.arguments, isNamedIn);
        for (size_t other = 0; other < kernel.inputs.size(); ++other) {
            const Argument& array = setup.arguments[other];
            const bool fits =
                !isNamed(argument.name, entryNames) || array.length.starts_with("max(");
            if (array.isArray && array.name.starts_with(owner) && fits &&
                (!namesOne || !owner.empty() || isNamedIn(array))) {
                const uint64_t across = inputs.rowLength(other);
                const uint64_t down = array.count / std::max<uint64_t>(across, 1);
                const uint64_t side = isNamed(argument.name, rowNames) ? down : array.count;
                argument.value = textOf(
                    *argument.type,
                    static_cast<double>(
                        across != 0 && isNamed(argument.name, "w|.*(_w|width|cols|columns|stride)")
                            ? across
                            : side));
                argument.guess = "It fits " + array.name + "; no index depends on it.";
                break;
            }
        }
    }
}

/// Once one array holds an image, all that have room for as many pixels are images.
void Draft::markImages(LoneSetup& marked, Inputs& inputs) const {
    const auto image = std::ranges::find_if(settled.arrays, [&](const ArrayChoice& choice) {
        return choice.fill == Fill::Image && choice.imageWidth != 0 && choice.pixels.size() >= 4 &&
               inputs.length(choice.name);
    });
    for (size_t place = 0; image != settled.arrays.end() && place < kernel.inputs.size(); ++place) {
        Argument& argument = marked.arguments[place];
        const uint64_t pixels = image->pixels.size() / 4;
        const uint64_t numbers = argument.count * argument.type->fields.size();
        const uint64_t channels = numbers % pixels == 0 ? numbers / pixels : 0;
        if (channels == 1 || channels == 3 || channels == 4) {
            argument.imageChannels = channels;
            const uint64_t perPixel = std::max<uint64_t>(argument.count / pixels, 1);
            if (const uint64_t across = inputs.rowLength(place);
                across * image->imageWidth != argument.count) {
                argument.rowLength = across == image->imageWidth * perPixel
                                         ? argument.rowLength
                                         : std::to_string(image->imageWidth * perPixel);
            }
        }
    }
}

}  // namespace warplens::lone
