// From the front end's IR to the code that a run loads. An optimiser would delete the very
// mistakes that are to be found, so the passes here keep every access that the source makes.
#pragma once

#include "engine/frontend/compiler.h"

#include <functional>

namespace warplens {

/// Puts bitcode into `translation.code`, with the marks of markers.h.
void prepareDevice(llvm::Module& module, Translation& translation);

/// Puts an object file there, or fails the translation where a function has no definition.
/// `isProvided` says whether a run will have a symbol.
void prepareHost(llvm::Module& module, const Request& request, Translation& translation,
                 const std::function<bool(const std::string&)>& isProvided);

}  // namespace warplens
