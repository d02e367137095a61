#include "engine/passes/device_steps.h"

#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/ADT/SmallVectorExtras.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/IR/Dominators.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>
#include <llvm/Transforms/Utils/Local.h>

namespace warplens {
namespace {

using namespace llvm;

void place(const Loop* loop, ArrayRef<BasicBlock*> order, const LoopInfo& loops) {
    for (BasicBlock* block : order) {
        const Loop* own = loops.getLoopFor(block);
        if (own == loop) {
            if (BasicBlock* last = &block->getParent()->back(); last != block) {
                block->moveAfter(last);
            }
        } else if (loops.isLoopHeader(block) && own->getParentLoop() == loop) {
            place(own, filter_to_vector(order, [&](BasicBlock* b) { return own->contains(b); }),
                  loops);
        }
    }
}

}  // namespace

void layOutBlocks(Function& function) {
    removeUnreachableBlocks(function);
    for (BasicBlock* block : to_vector(make_pointer_range(function))) {
        if (block->getSinglePredecessor() != nullptr) {
            FoldSingleEntryPHINodes(block);
        } else if (!block->phis().empty()) {
            for (BasicBlock* from : to_vector(predecessors(block))) {
                SplitCriticalEdge(from, block);
            }
        }
    }
    const DominatorTree dominators(function);
    const LoopInfo loops(dominators);
    place(nullptr, to_vector(ReversePostOrderTraversal<Function*>(&function)), loops);
}

}  // namespace warplens
