// Reads from the code what is at stake where a branch divides a warp.
#pragma once

#include "engine/checks/cost_notes.h"

#include <llvm/Analysis/LoopInfo.h>
#include <llvm/Analysis/PostDominators.h>
#include <llvm/IR/Instructions.h>

namespace warplens {

/// For the branches of one function.
class BranchShapes {
public:
    explicit BranchShapes(const llvm::Function& function);

    /// None for a loop that waits for another thread, whose lanes cannot but part.
    [[nodiscard]] std::optional<BranchShape> of(const llvm::BranchInst& branch) const;

private:
    [[nodiscard]] uint32_t weightFrom(const llvm::BasicBlock& side,
                                      const llvm::BasicBlock& from) const;

    llvm::DominatorTree dominators;
    llvm::PostDominatorTree postDominators;
    llvm::LoopInfo loops;
};

}  // namespace warplens
