// CUDA source as people paste it, to unoptimised LLVM IR with debug information.
#pragma once

#include "engine/frontend/translation_generated.h"
#include "engine/model/model.h"

#include <cstdint>
#include <memory>

namespace llvm {
class LLVMContext;
class Module;
}  // namespace llvm

namespace warplens {

using wire::TermKind;

using AccessFormula = wire::AccessFormulaT;
using Formula = wire::FormulaT;
using HostSite = wire::HostSiteT;
using SourceTerm = wire::SourceTermT;
using Translation = wire::TranslationT;
using VariableFormula = wire::VariableFormulaT;
using WrittenLaunch = wire::WrittenLaunchT;

enum class Side : uint8_t { Host, Device };

/// The attribute of the global variables that are `__managed__`. On both sides they are otherwise
/// plain `__device__` variables.
inline constexpr const char* managedAttribute = "warplens-managed";

/// Compiles one side of all the request's sources into one module, and fills `translation` but
/// for its code. Gives null where the translation's status is not Running.
std::unique_ptr<llvm::Module> compile(const Request& request, Side side, llvm::LLVMContext& context,
                                      Translation& translation);

}  // namespace warplens
