// Joins the modules of several sources into one.
#pragma once

#include "engine/frontend/compiler.h"

#include <llvm/IR/Module.h>

#include <optional>
#include <string>

namespace warplens {

/// What the kernels and the static device variables of a source have after their names: nothing
/// for the first, then ".1", ".2". Sources may each have a static kernel of the same name, or
/// instantiate the same template, and the host registers them by name.
std::string symbolSuffix(size_t source);

/// Applies the suffix, and gives the `__managed__` variables their `managedAttribute`.
void prepareModule(llvm::Module& module, Side side, size_t source);

/// Says what went wrong, if anything did.
std::optional<std::string> linkInto(llvm::Module& program, std::unique_ptr<llvm::Module> part);

}  // namespace warplens
