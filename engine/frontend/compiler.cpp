#include "engine/frontend/compiler.h"

#include "engine/frontend/diagnosis.h"
#include "engine/frontend/formulas.h"
#include "engine/frontend/kernel_choice.h"
#include "engine/frontend/linking.h"
#include "engine/frontend/missing_names.h"
#include "engine/frontend/options.h"
#include "engine/frontend/preamble.h"
#include "engine/frontend/size_constants.h"
#include "engine/frontend/source_compiler.h"
#include "engine/frontend/sync_options.h"
#include "engine/frontend/text_repair.h"
#include "engine/frontend/tokens.h"

#include <algorithm>

namespace warplens {

namespace {

/// The ones after these are mostly their consequences.
constexpr size_t errorLimit = 10;

template <typename Item> void moveInto(std::vector<Item>& all, std::vector<Item> more) {
    std::ranges::move(more, std::back_inserter(all));
}

/// For a source that the device side does not compile.
bool definesMain(const SourceFile& source) {
    const std::vector<Token> tokens = codeTokens(source.text);
    return std::ranges::adjacent_find(tokens, [](const Token& type, const Token& name) {
               return (type.text == "int" && name.text == "main") || name.text == implicitIntMain;
           }) != tokens.end();
}

class ProgramCompiler {
public:
    ProgramCompiler(const Request& given, Side wanted, llvm::LLVMContext& owner,
                    Translation& result)
        : request(given), side(wanted), context(owner), translation(result) {}

    std::unique_ptr<llvm::Module> run() {
        if (const std::optional<std::string> problem = optionProblem(request)) {
            fail(Status::BadUsage, usageError(*problem));
            return nullptr;
        }
        for (size_t i = 0; i < request.sources.size() && succeeds(); ++i) {
            addSource(i);
        }
        if (succeeds() && side == Side::Device) {
            finishDevice();
        }
        if (!succeeds()) {
            return nullptr;
        }
        moveInto(translation.findings, std::move(notes));
        if (!adjustments.empty()) {
            translation.findings.push_back(adjustmentNote(std::move(adjustments)));
        }
        return program ? std::move(program) : std::make_unique<llvm::Module>("empty", context);
    }

private:
    void addSource(size_t index) {
        const SourceFile& original = request.sources[index];
        if (std::optional<Finding> cause = diagnoseEncoding(original)) {
            fail(Status::CompileError, std::move(*cause));
            return;
        }
        std::vector<Adjustment> repairs;
        const std::string repaired = repairText(original.path, original.text, repairs);
        const SizeConstants sizes(repaired, request);
        if (!sizes.problem.empty()) {
            fail(Status::BadUsage, usageError(sizes.problem));
            return;
        }
        moveInto(outline.constants, sizes.constants);
        const SourceFile source{{}, original.path, sizes.applyTo(repaired)};
        const bool isCuda = languageOf(source) == Language::Cuda;
        addUserFile(source.path);
        if (side == Side::Device && !isCuda) {
            outline.hasMain = outline.hasMain || definesMain(source);
            return;
        }

        Unit unit = compileWithGuesses(source);
        if (!unit.module) {
            failWith(std::move(unit.errors), source);
            return;
        }
        if (side == Side::Device) {
            instantiateKernel(source, unit);
            takeSurvey(std::move(unit.survey), index, {sizes.applyTo(original.text), source.text});
            if (index == 0) {
                restoreEdits(sizes);
            }
        }
        // One side tells of each source, so that the note does not come twice.
        if (isCuda == (side == Side::Device)) {
            moveInto(adjustments, std::move(repairs));
            moveInto(adjustments, standInHeaders(source, request.includeDirs));
            moveInto(adjustments, std::move(unit.adjustments));
            moveInto(notes, std::move(unit.slips));
        }
        for (const std::string& file : unit.userFiles) {
            addUserFile(file);
        }
        prepareModule(*unit.module, side, index);
        if (!program) {
            program = std::move(unit.module);
        } else if (const auto problem = linkInto(*program, std::move(unit.module))) {
            fail(Status::CompileError, compileError(source.path, 1, 1, *problem, ""));
        }
    }

    /// Compiles, and again for as long as that uncovers names which can be defined.
    Unit compileWithGuesses(const SourceFile& source) {
        MissingNames missing(request, source, std::ranges::none_of(request.sources, definesMain));
        Unit unit = compileSource(request, source, side, context, {});
        while (!unit.module && missing.answer(unit.errors)) {
            Unit next = compileSource(request, source, side, context, missing.definitions());
            if (missing.caused(next.errors)) {
                return unit;
            }
            unit = std::move(next);
        }
        missing.ask(unit.errors);
        definitions = missing.definitions();
        if (side == Side::Device) {
            moveInto(notes, missing.notes());
            moveInto(outline.constants, std::move(missing.constants));
        }
        return unit;
    }

    /// Compiles again where the kernel to run is an instantiation that the source does not make.
    void instantiateKernel(const SourceFile& source, Unit& unit) {
        if (request.kernel.empty() && std::ranges::any_of(request.sources, definesMain)) {
            return;
        }
        if (findKernel(unit.survey.kernels, request.kernel) == nullptr &&
            request.kernel.ends_with('>') && !instantiate(source, request.kernel, unit)) {
            return;
        }
        const std::vector<SurveyedKernel>& own = unit.survey.kernels;
        const std::string& symbol = unit.survey.instantiatedSymbol;
        const SurveyedKernel* found =
            symbol.empty() ? findKernel(own, request.kernel) : withSymbol(own, symbol);
        found = found != nullptr ? found : findTemplate(own, request.kernel);
        if (found == nullptr || findKernel(kernels, request.kernel) != nullptr) {
            return;
        }
        SurveyedKernel chosen = *found;
        wantedKernel = chooseArguments(chosen, request, source.text);
        if (!wantedKernel.empty() && instantiate(source, wantedKernel, unit)) {
            const SurveyedKernel* made =
                withSymbol(unit.survey.kernels, unit.survey.instantiatedSymbol);
            for (size_t place = 0; made != nullptr && place < made->parameters.size(); ++place) {
                NamedConstant& parameter = chosen.parameters.at(place);
                parameter.written = parameter.value == parameter.written
                                        ? made->parameters[place].value
                                        : parameter.written;
                parameter.value = made->parameters[place].value;
            }
        }
        moveInto(outline.constants, std::move(chosen.parameters));
    }

    static const SurveyedKernel* withSymbol(const std::vector<SurveyedKernel>& all,
                                            const std::string& symbol) {
        const auto found = std::ranges::find(all, symbol, &SurveyedKernel::symbol);
        return found == all.end() ? nullptr : &*found;
    }

    bool instantiate(const SourceFile& source, const std::string& name, Unit& unit) {
        const std::string appended = instantiationText(unit.survey.kernels, name);
        if (appended.empty()) {
            return false;
        }
        Unit extended = compileSource(request, {{}, source.path, source.text + appended}, side,
                                      context, definitions);
        if (extended.module) {
            unit = std::move(extended);
            return true;
        }
        unit.survey.instantiatedSymbol.clear();
        const uint32_t lastLine = lineOf(source.text, source.text.size());
        for (const Finding& error : extended.errors) {
            if (error.file != source.path || error.line <= lastLine) {
                instantiationErrors +=
                    "Line " + std::to_string(error.line) + ": " + error.message + "\n";
            }
        }
        return false;
    }

    void takeSurvey(Survey survey, size_t index, SourceTexts texts) {
        outline.hasMain = outline.hasMain || survey.hasMain;
        for (SurveyedKernel& kernel : survey.kernels) {
            kernel.symbol += kernel.symbol.empty() ? "" : symbolSuffix(index);
            kernels.push_back(std::move(kernel));
        }
        for (auto& [symbol, launch] : survey.launches) {
            launches.try_emplace(symbol + symbolSuffix(index), std::move(launch));
        }
        if (!survey.instantiatedSymbol.empty()) {
            translation.loneSymbol = survey.instantiatedSymbol + symbolSuffix(index);
        }
        if (index == 0) {
            outline.syncPoints = syncPoints(texts, survey.sync);
            outline.barrierSlots = barrierSlots(texts, survey.sync);
        }
        moveInto(translation.accesses, std::move(survey.accesses));
        moveInto(translation.variables, std::move(survey.variables));
    }

    void restoreEdits(const SizeConstants& sizes) {
        for (SyncPoint& point : outline.syncPoints) {
            sizes.restore(point.toggle);
        }
        for (BarrierSlot& slot : outline.barrierSlots) {
            sizes.restore(slot.insert);
        }
    }

    void finishDevice() {
        mergeFormulas(translation);
        for (const SurveyedKernel& kernel : kernels) {
            if (std::ranges::count(outline.kernels, kernel.outline.name, &KernelOutline::name) ==
                0) {
                outline.kernels.push_back(kernel.outline);
            }
        }
        const bool runsAlone = !request.kernel.empty() || !outline.hasMain;
        const bool hasNothingToRun = !outline.hasMain && kernels.empty();
        for (const ScalarChoice& choice : request.constants) {
            // The window keeps its choices while names are being changed.
            if (!request.wantsPicture &&
                std::ranges::count(outline.constants, choice.name, &NamedConstant::name) == 0) {
                fail(Status::BadUsage, usageError("The source has no size constant, template "
                                                  "parameter or missing name called " +
                                                  choice.name));
            }
        }
        translation.outline = std::make_unique<Outline>(std::move(outline));
        if (hasNothingToRun) {
            fail(Status::CompileError, diagnoseNothingToRun(request.sources.front()));
        } else if (runsAlone && translation.loneSymbol.empty()) {
            chooseKernel();
        }
        if (const auto launch = launches.find(translation.loneSymbol); launch != launches.end()) {
            translation.writtenLaunch = std::make_unique<WrittenLaunch>(std::move(launch->second));
        }
        if (const SurveyedKernel* reference = findKernel(kernels, request.referenceKernel);
            !request.referenceKernel.empty()) {
            translation.referenceSymbol = reference != nullptr ? reference->symbol : "";
        }
    }

    void chooseKernel() {
        const std::string& name = wantedKernel.empty() ? request.kernel : wantedKernel;
        if (const SurveyedKernel* kernel = findKernel(kernels, name)) {
            translation.loneSymbol = kernel->symbol;
            return;
        }
        Finding error = missingKernel(kernels, name);
        error.explanation += trimmed(instantiationErrors);
        fail(Status::BadUsage, std::move(error));
    }

    void addUserFile(const std::string& file) {
        if (std::ranges::count(translation.userFiles, file) == 0) {
            translation.userFiles.push_back(file);
        }
    }

    void failWith(std::vector<Finding> errors, const SourceFile& source) {
        if (errors.empty()) {
            errors.push_back(compileError("", 0, 0, "The source could not be compiled", ""));
        }
        const auto repeated = std::ranges::unique(errors, {}, [](const Finding& error) {
            return std::tuple(error.file, error.line, error.column);
        });
        errors.erase(repeated.begin(), repeated.end());
        errors.resize(std::min(errors.size(), errorLimit));
        for (Finding& error : errors) {
            if (error.line == 0) {
                error.file = source.path;
                error.line = 1;
                error.column = 1;
            }
            addHint(error);
            fail(Status::CompileError, std::move(error));
        }
    }

    void fail(Status status, Finding finding) {
        translation.status = status;
        translation.findings.push_back(std::move(finding));
    }

    [[nodiscard]] bool succeeds() const { return translation.status == Status::Running; }

    const Request& request;
    Side side;
    llvm::LLVMContext& context;
    Translation& translation;
    std::unique_ptr<llvm::Module> program;
    Outline outline;
    std::vector<SurveyedKernel> kernels;
    std::vector<Adjustment> adjustments;
    std::map<std::string, WrittenLaunch> launches;
    std::vector<Finding> notes;
    /// Of the names that the current source misses.
    std::string definitions;
    /// The template with the arguments that were chosen for it.
    std::string wantedKernel;
    std::string instantiationErrors;
};

}  // namespace

std::unique_ptr<llvm::Module> compile(const Request& request, Side side, llvm::LLVMContext& context,
                                      Translation& translation) {
    return ProgramCompiler(request, side, context, translation).run();
}

}  // namespace warplens
