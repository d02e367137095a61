#include "engine/lone/setup.h"

#include "engine/checks/launch_limits.h"
#include "engine/lone/numbers.h"

#include <fmt/format.h>

namespace warplens::lone {
namespace {

/// The source's own sizes are taken where the window can draw them whole.
constexpr uint64_t mostWritten = 4096;

/// The first of the likely blocks with the fewest mistakes, on guessed sizes.
BlockGuess chooseBlock(const Bench& bench, const Reading& reading, const Settled& settled) {
    const BlockGuesses guesses = guessBlocks(reading, bench.constants);
    BlockGuess best = guesses.blocks.front();
    size_t fewest = SIZE_MAX;
    std::string firstFailure;
    for (size_t place = 0;
         guesses.blocks.size() > 1 && place < guesses.blocks.size() && fewest != 0; ++place) {
        Draft draft(bench, reading, guesses.blocks[place], {});
        const TrialRun trial = draft.rehearse();
        const bool isAsserted =
            std::ranges::count(trial.mistakes, kinds::assertion, &Finding::kind) != 0;
        const bool hasGaps = guesses.mayLeaveGaps && draft.leavesGaps(trial);
        const size_t faults = trial.mistakes.size() + (hasGaps || isAsserted ? 3 : 0);
        if (place == 0 && !trial.mistakes.empty()) {
            firstFailure = fmt::format("With {} threads, on line {}: {}.", best.block.count(),
                                       trial.mistakes[0].line, trial.mistakes[0].message);
        }
        if (faults < fewest) {
            fewest = faults;
            best = guesses.blocks[place];
        }
    }
    if (best.block.x == limits::threadsPerBlock && reading.reads(Kind::BlockDim, 0) &&
        best.block != guesses.blocks.front().block) {
        best.smallerFails = firstFailure;
    }
    if (guesses.isFree) {
        if (const Dim3 fitting = Draft(bench, reading, best, settled).blockForScalars();
            fitting != best.block) {
            best = {fitting, "It has a thread for each element."};
        }
    }
    return best;
}

void takeWritten(const WrittenLaunch& written, const Request& request, const Layout& layout,
                 Settled& settled) {
    const std::string reason = fmt::format("From the launch on line {}.", written.line);
    const std::vector<Input>& inputs = layout.reading.kernel->inputs;
    const auto isExtent = [&](const ScalarChoice& scalar) {
        const auto input = std::ranges::find(inputs, scalar.name, &Input::name);
        return input != inputs.end() && layout.roles[input - inputs.begin()] == Role::Extent;
    };
    const bool hasShape = written.shape.grid.x != 0 && written.shape.block.x != 0;
    const auto isLarge = [&](const ScalarChoice& scalar) {
        return isExtent(scalar) &&
               wholeOf(scalar.value) > (layout.reading.kernel->dimensions > 1 ? 64 : 4096);
    };
    const bool isSmall = (!hasShape || written.shape.threads() <= mostWritten) &&
                         std::ranges::none_of(written.scalars, isLarge);
    const bool isChanged = request.blockSet || std::ranges::any_of(request.scalars, isExtent);
    for (const ScalarChoice& scalar : written.scalars) {
        if (isSmall || !isExtent(scalar)) {
            settled.scalars.try_emplace(scalar.name, scalar.value, reason);
        }
    }
    if (hasShape && isSmall && !isChanged && !settled.grid) {
        settled.grid = written.shape.grid;
        settled.gridReason = reason;
    }
    if (written.sharedKnown && written.shape.block.x != 0 && !isChanged && !settled.sharedBytes) {
        settled.sharedBytes = written.shape.sharedBytes;
        settled.sharedReason = reason;
    }
}

}  // namespace

Setup inferSetup(const Bench& bench, const Kernel& kernel, const WrittenLaunch* written) {
    const Request& request = bench.request;
    const Reading reading = readKernel(kernel, bench.program);
    Settled settled;
    settled.arrays = request.arrays;
    for (const ScalarChoice& choice : request.scalars) {
        settled.scalars[choice.name].first = choice.value;
    }
    settled.grid = request.gridSet ? std::optional(request.shape.grid) : std::nullopt;
    settled.sharedBytes =
        request.sharedSet ? std::optional(request.shape.sharedBytes) : std::nullopt;
    if (written != nullptr) {
        takeWritten(*written, request, Layout(reading, {8, 8, 8}, bench.constants), settled);
    }
    BlockGuess block{request.shape.block, ""};
    if (!request.blockSet && written != nullptr && written->shape.block.x != 0) {
        block = {written->shape.block, fmt::format("From the launch on line {}.", written->line)};
    } else if (!request.blockSet) {
        block = chooseBlock(bench, reading, settled);
    }
    return Draft(bench, reading, block, settled).finish();
}

LoneSetup setupLike(const Bench& bench, const Kernel& kernel, const LoneSetup& model) {
    const bool goesByName = std::ranges::all_of(kernel.inputs, [&](const Input& input) {
        return choiceFor(model.arguments, input.name) != nullptr;
    });
    Settled settled;
    std::vector<Argument> arguments;
    for (const Input& input : kernel.inputs) {
        const size_t place = arguments.size();
        const Argument* inOrder =
            place < model.arguments.size() ? &model.arguments[place] : nullptr;
        const Argument* argument = goesByName ? choiceFor(model.arguments, input.name) : inOrder;
        if (argument == nullptr || argument->isArray != input.isPointer ||
            (input.isPointer && argument->type->name != input.type.name)) {
            throw BadFormula(fmt::format("{} has nothing to pass for its parameter {}",
                                         model.kernel, input.name));
        }
        arguments.push_back(*argument);
        settled.scalars[input.name].first = argument->value;
    }
    const Reading reading = readKernel(kernel, bench.program);
    LoneSetup setup = Draft(bench, reading, chooseBlock(bench, reading, settled), settled).finish();
    for (size_t place = 0; place < arguments.size(); ++place) {
        Argument& argument = setup.arguments[place];
        argument.name = arguments[place].name;
        argument.length = std::to_string(arguments[place].count);
        argument.fill = Fill::Zeros;
    }
    return setup;
}

}  // namespace warplens::lone
