#include "engine/frontend/source_compiler.h"

#include "engine/frontend/device_launches.h"
#include "engine/frontend/diagnosis.h"
#include "engine/frontend/header_cache.h"
#include "engine/frontend/options.h"
#include "engine/frontend/preamble.h"
#include "engine/frontend/supplements.h"

#include <algorithm>

namespace warplens {

namespace {

class SourceCompiler {
public:
    SourceCompiler(const Request& request, const SourceFile& file, Side side,
                   llvm::LLVMContext& owner, std::string_view guessed)
        : source(file), context(owner), definitions(guessed),
          preamble(splitPreamble(file, request.includeDirs)) {
        const Language language = languageOf(source);
        input.arguments = clangArguments(request, side, language);
        input.source.path = source.path;
        input.wantsSurvey = side == Side::Device;
        prelude = language == Language::Cuda ? "#include <warplens/prelude.h>\n"
                                             : "#include <warplens/host_prelude.h>\n";
    }

    Unit run() {
        Unit unit = attempt();
        // Each round may uncover names that an earlier error hid, and the names are finite.
        while (!unit.module && supplements.answer(unit.errors, source)) {
            Unit next = attempt();
            // An error with no place lies in a supplement, which does not fit this source.
            if (std::ranges::count(next.errors, 0, &Finding::line) > 0) {
                return unit;
            }
            unit = std::move(next);
        }
        if (unit.module) {
            unit.adjustments.insert(unit.adjustments.end(), supplements.adjustments().begin(),
                                    supplements.adjustments().end());
            return unit;
        }
        if (std::optional<Finding> cause = diagnoseErrors(source, unit.errors)) {
            unit.errors = {std::move(*cause)};
            return unit;
        }
        if (std::ranges::any_of(unit.errors, mayBeMisspelling)) {
            input.wantsSuggestions = true;
            unit = attempt();
        }
        supplements.restoreMisread(unit.errors);
        return unit;
    }

private:
    static bool mayBeMisspelling(const Finding& error) {
        return error.message.starts_with("use of undeclared") ||
               error.message.starts_with("unknown type") || error.message.starts_with("no member");
    }

    Unit attempt() {
        Unit unit = compileWithCache();
        if (unit.headerRefused) {
            std::error_code ignored;
            std::filesystem::remove(base, ignored);
            std::filesystem::remove(input.precompiledHeader, ignored);
            unit = compileWithCache();
        }
        return unit.headerRefused ? compile({}, prelude + supplements.includes(), source.text)
                                  : std::move(unit);
    }

    Unit compileWithCache() {
        base = precompiledHeader(input.arguments, {}, prelude);
        if (base.empty()) {
            return compile({}, prelude + supplements.includes(), source.text);
        }
        const std::string includes = preamble.directives + supplements.includes();
        const std::string header =
            includes.empty() ? "" : precompiledHeader(input.arguments, base, includes);
        // Read in the source itself, a bad include gets its error at the right line.
        return header.empty() ? compile(base, supplements.includes(), source.text)
                              : compile(header, "", preamble.rest);
    }

    Unit compile(const std::string& precompiled, const std::string& header,
                 const std::string& text) {
        input.precompiledHeader = precompiled;
        input.header = header + supplements.definitions() + definitions;
        input.source.text = text;
        return compileUnit(input, context);
    }

    const SourceFile& source;
    llvm::LLVMContext& context;
    std::string definitions;
    Preamble preamble;
    std::string prelude;
    /// The prelude, precompiled.
    std::string base;
    Supplements supplements;
    UnitInput input;
};

}  // namespace

Unit compileSource(const Request& request, const SourceFile& source, Side side,
                   llvm::LLVMContext& context, std::string_view definitions) {
    Unit unit = SourceCompiler(request, source, side, context, definitions).run();
    if (SourceFile changed = source; !unit.module && replaceDeviceLaunches(changed, unit.errors)) {
        return SourceCompiler(request, changed, side, context, definitions).run();
    }
    return unit;
}

}  // namespace warplens
