// Makes the probes in host loops cheap: each first tests its own Clearance inline, unless an
// inner loop could test all of its addresses before it began.
#pragma once

#include "engine/frontend/compiler.h"

namespace llvm {
class Module;
}

namespace warplens {

void inlineClearances(llvm::Module& module, const Translation& translation);

}  // namespace warplens
