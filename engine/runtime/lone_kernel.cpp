#include "engine/runtime/lone_kernel.h"

#include "engine/checks/untouched.h"
#include "engine/lone/expectations.h"
#include "engine/lone/guess_notes.h"
#include "engine/lone/setup.h"

#include <fmt/ranges.h>

namespace warplens {
namespace {

/// The reporter keeps it to the end of the process, since the last report goes through it too.
class LoneKernel {
public:
    LoneKernel(lone::Bench surroundings, const Kernel& chosen, const WrittenLaunch* launch)
        : bench(std::move(surroundings)), kernel(chosen), written(launch),
          setup(lone::inferSetup(bench, kernel, written)) {}

    void run(Launcher& launcher, Reporter& reporter, const Kernel* reference) {
        checkNames(bench.request.scalars, false);
        checkNames(bench.request.arrays, true);
        lone::Inputs& arrays = inputs.emplace(bench, kernel, setup);
        arrays.ghostCells = setup.ghostCells;
        LaunchCall call{&kernel, setup.shape};
        call.isCooperative = kernel.syncsGrid;
        try {
            call.arguments = arrays.allocate();
        } catch (const BadFormula&) {
            reporter.send(LoneSetup(setup));
            throw;
        }
        setup.inputsDigest =
            bench.request.wantsPicture || !bench.request.arrays.empty() ? arrays.digest() : 0;
        reporter.send(LoneSetup(setup));
        lone::Expectations& expected = expectations.emplace(bench, arrays, reference);

        const LaunchOutcome outcome = launcher.launch(call);
        if (outcome.refusal) {
            reporter.findings
                .add(kinds::invalidLaunch, Severity::Error, kernel.place, *outcome.refusal)
                .launch = 0;
        } else if (!outcome.fault) {
            expected.judge(reporter.findings, kernel.place);
            for (size_t place = 0; place < kernel.inputs.size(); ++place) {
                const Argument& argument = setup.arguments[place];
                if (argument.isArray && !setup.sparseArrays.contains(argument.name)) {
                    noteUntouched(reporter.findings, arrays.array(place), 0,
                                  arrays.array(place).size, {});
                }
            }
            lone::noteAssumedSizes(setup, kernel, reporter.findings);
        }
        if (!expected.problem.empty()) {
            throw BadFormula(expected.problem);
        }
        if (!bench.request.lastStep) {
            tried = lone::guessAgain(bench, kernel, written, reference, setup,
                                     reporter.findings.sorted());
        }
    }

    void amend(wire::BodyUnion& body) {
        if (Report* report = body.AsReport()) {
            for (Finding& finding : report->findings) {
                lone::blameGuesses(setup, kernel, bench.constants, tried, finding);
            }
            report->valueChecks = expectations ? expectations->checks() : std::vector<ValueCheck>();
        } else if (Picture* picture = body.AsPicture();
                   picture != nullptr && inputs && expectations) {
            for (ArrayPicture& array : picture->arrays) {
                expectations->draw(array, !picture->endedEarly && !bench.request.lastStep);
                const Argument* argument = lone::choiceFor(setup.arguments, array.name);
                if (argument != nullptr && array.space == Space::Global) {
                    const uint64_t across = inputs->rowLength(argument - setup.arguments.data());
                    array.rowLength =
                        across > 1 && across < array.length ? across : array.rowLength;
                    array.imageChannels = argument->imageChannels;
                }
            }
        }
    }

private:
    template <typename Choice> void checkNames(const std::vector<Choice>& choices, bool pointers) {
        std::vector<std::string> names;
        for (const Argument& argument : setup.arguments) {
            if (argument.isArray == pointers) {
                names.push_back(argument.name);
            }
        }
        for (const Choice& choice : choices) {
            // The window keeps its choices while parameters are being renamed.
            if (std::ranges::find(names, choice.name) == names.end() &&
                !bench.request.wantsPicture) {
                throw BadFormula(fmt::format(
                    "{} has no {} parameter named {}; it has {}", kernel.name,
                    pointers ? "pointer" : "scalar", choice.name,
                    names.empty() ? "none" : fmt::format("{}", fmt::join(names, ", "))));
            }
        }
    }

    lone::Bench bench;
    const Kernel& kernel;
    const WrittenLaunch* written;
    lone::Setup setup;
    lone::SecondGuesses tried;
    std::optional<lone::Inputs> inputs;
    std::optional<lone::Expectations> expectations;
};

}  // namespace

void runLoneKernel(const Request& request, const std::string& symbol, Launcher& launcher,
                   Reporter& reporter) {
    const Translation& translation = launcher.deviceSide();
    Program& program = launcher.program(0);
    const Kernel* kernel = program.kernel(symbol);
    if (kernel == nullptr) {
        reporter.refuse("The kernel is declared, but has no definition");
    }
    const Kernel* reference = program.kernel(translation.referenceSymbol);
    if (reference == nullptr && !request.referenceKernel.empty() && !request.wantsPicture) {
        reporter.refuse("There is no kernel named " + request.referenceKernel +
                        " to be the reference");
    }
    try {
        const auto alone = std::make_shared<LoneKernel>(
            lone::Bench{request, program, launcher.allocations, translation.outline->constants,
                        lone::findOpenConstants(launcher.allocations)},
            *kernel, translation.writtenLaunch.get());
        reporter.amend = [alone](wire::BodyUnion& body) { alone->amend(body); };
        alone->run(launcher, reporter, reference);
    } catch (const BadFormula& problem) {
        reporter.refuse(problem.what());
    }
}

}  // namespace warplens
