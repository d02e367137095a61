// One run of Clang over one source, behind an interface that needs none of Clang's headers.
#pragma once

#include "engine/frontend/adjustment.h"
#include "engine/frontend/survey.h"

#include <llvm/IR/Module.h>

#include <memory>
#include <string>
#include <vector>

namespace warplens {

struct UnitInput {
    std::vector<std::string> arguments;
    SourceFile source;
    /// Read before the source: first this file, if any, then the text.
    std::string precompiledHeader;
    std::string header;
    bool wantsSurvey = false;
    /// "Did you mean ...?" reads every name of the headers, which takes longer than compiling.
    bool wantsSuggestions = false;
};

struct Unit {
    /// Null where there are errors.
    std::unique_ptr<llvm::Module> module;
    /// In Clang's words, at places in the user's files.
    std::vector<Finding> errors;
    /// Of the kind `suspicious-code`.
    std::vector<Finding> slips;
    /// The precompiled header is damaged or out of date.
    bool headerRefused = false;
    std::vector<std::string> userFiles;
    /// The repairs of local headers.
    std::vector<Adjustment> adjustments;
    Survey survey;
};

/// Leaves Clang's memory to the end of the process, which is quicker than freeing it.
Unit compileUnit(const UnitInput& input, llvm::LLVMContext& context);

/// The bytes of a precompiled header, which continues the one at `base` if that is not empty.
/// None where the text has errors.
std::string precompile(const std::vector<std::string>& arguments, const std::string& base,
                       const std::string& text);

/// Changes with whatever changes the bytes that `precompile` gives.
std::string precompilerVersion();

}  // namespace warplens
