// Makes host code tell the runtime where it is and what memory it touches.
#pragma once

#include "engine/frontend/compiler.h"

namespace warplens {

/// Adds the hooks of markers.h to unoptimised code, and their sites to the translation.
void addProbes(llvm::Module& module, const Request& request, Translation& translation);

}  // namespace warplens
