// A kernel in a module of its own, and from there to PTX.
#pragma once

#include "engine/gpu/kernel_plan.h"

#include <llvm/Transforms/Utils/ValueMapper.h>

namespace warplens::gpu {

/// Has the plan's functions and all variables. `copies` leads from the originals to them.
std::unique_ptr<llvm::Module> cloneKernel(const KernelPlan& plan, llvm::ValueToValueMapTy& copies);

/// Runs `passes`, as for `opt -passes`, and then the back end for that sm_NN. Throws Incomplete.
std::string emitPtx(llvm::Module& module, int architecture, const char* passes,
                    bool optimises = true);

}  // namespace warplens::gpu
