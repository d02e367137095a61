// Makes the probes in host loops cheap: each first tests its own Clearance inline.
#pragma once

#include "engine/frontend/compiler.h"

namespace llvm {
class Module;
}

namespace warplens {

void inlineClearances(llvm::Module& module, const Translation& translation);

}  // namespace warplens
