#include "engine/lone/second_guesses.h"

#include "engine/lone/expectations.h"

namespace warplens::lone {
namespace {

/// A larger launch is not worth the wait for its arrays and expected values a second time.
constexpr uint64_t mostThreads = 1 << 16;

/// Its mistakes include wrong results. It has not come to its end where they cannot be told.
TrialRun tryWith(const Request& request, const Bench& first, const Kernel& kernel,
                 const WrittenLaunch* written, const Kernel* reference) {
    const Bench bench{request, first.program, first.allocations, first.constants,
                      first.openConstants};
    try {
        Setup setup = inferSetup(bench, kernel, written);
        Inputs inputs(bench, kernel, setup);
        inputs.ghostCells = setup.ghostCells;
        inputs.allocate();
        Expectations expected(bench, inputs, reference);
        TrialRun trial = tryBriefly(bench, kernel, inputs);
        if (trial.cameToEnd) {
            Findings wrong;
            expected.judge(wrong, kernel.place);
            std::ranges::move(wrong.sorted(), std::back_inserter(trial.mistakes));
        }
        trial.cameToEnd &= expected.problem.empty() &&
                           std::ranges::all_of(expected.checks(), [](const ValueCheck& check) {
                               return check.problem.empty();
                           });
        return trial;
    } catch (const BadFormula&) {
        return {};
    }
}

}  // namespace

SecondGuesses guessAgain(const Bench& bench, const Kernel& kernel, const WrittenLaunch* written,
                         const Kernel* reference, const Setup& setup,
                         std::span<const Finding> findings) {
    const auto has = [&](std::string_view kind) {
        return std::ranges::find(findings, kind, &Finding::kind) != findings.end();
    };
    const auto attempt = [&](const Request& request) {
        return setup.shape.threads() <= mostThreads
                   ? tryWith(request, bench, kernel, written, reference)
                   : TrialRun();
    };
    SecondGuesses tried;
    if (!setup.wholeValues.empty() &&
        (has(kinds::outOfBounds) || has(kinds::barrierDivergence) || has(wrongResult))) {
        Request request = bench.request;
        for (const auto& [name, value] : setup.wholeValues) {
            request.scalars.push_back({{}, name, std::to_string(value)});
        }
        tried.wholeBlocks = attempt(request);
    }
    if (has(wrongResult) && setup.shape.grid.count() > 1 && !setup.gridGuess.empty() &&
        !setup.gridGuess.starts_with("From")) {
        Request request = bench.request;
        request.gridSet = true;
        request.shape.grid = {1, 1, 1};
        tried.oneBlock = attempt(request);
    }
    return tried;
}

}  // namespace warplens::lone
