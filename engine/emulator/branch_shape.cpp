#include "engine/emulator/branch_shape.h"

#include "engine/passes/markers.h"

#include <llvm/ADT/SetVector.h>

namespace warplens {

using namespace llvm;

namespace {

constexpr uint32_t assumedRounds = 8;

/// Addresses, conversions and markers come free.
uint32_t weightOf(const Instruction& instruction) {
    if (isa<LoadInst, StoreInst, AtomicRMWInst, AtomicCmpXchgInst>(instruction)) {
        return 2;
    }
    if (const auto* call = dyn_cast<CallInst>(&instruction)) {
        const Function* callee = call->getCalledFunction();
        return callee == nullptr || !callee->isDeclaration()
                   ? assumedRounds
                   : static_cast<uint32_t>(callee->isIntrinsic() &&
                                           call->getType()->isFloatingPointTy());
    }
    return isa<BinaryOperator>(instruction) && instruction.getType()->isFloatingPointTy() ? 1 : 0;
}

template <typename Predicate> bool followsFrom(const Value& result, Predicate matches) {
    SetVector<const Value*> sources;
    sources.insert(&result);
    for (size_t place = 0; place < sources.size(); ++place) {
        if (const auto* instruction = dyn_cast<Instruction>(sources[place])) {
            if (matches(*instruction)) {
                return true;
            }
            sources.insert(instruction->value_op_begin(), instruction->value_op_end());
        }
    }
    return false;
}

}  // namespace

// LLVM's analyses take a function that they could change, and don't.
BranchShapes::BranchShapes(const Function& function)
    : dominators(const_cast<Function&>(function)), postDominators(const_cast<Function&>(function)),
      loops(dominators) {}

uint32_t BranchShapes::weightFrom(const BasicBlock& side, const BasicBlock& from) const {
    const DomTreeNode* node = postDominators.getNode(&from);
    const BasicBlock* meeting = node != nullptr ? node->getIDom()->getBlock() : nullptr;
    SetVector<const BasicBlock*> region;
    region.insert(&side);
    uint32_t weight = 0;
    for (size_t place = 0; place < region.size(); ++place) {
        const BasicBlock* block = region[place];
        if (block == meeting || block == &from) {
            continue;
        }
        const bool repeats = loops.getLoopDepth(block) > loops.getLoopDepth(&from);
        for (const Instruction& instruction : *block) {
            weight += weightOf(instruction) * (repeats ? assumedRounds : 1);
        }
        region.insert(succ_begin(block), succ_end(block));
    }
    return weight;
}

std::optional<BranchShape> BranchShapes::of(const BranchInst& branch) const {
    const BasicBlock& block = *branch.getParent();
    const Loop* loop = loops.getLoopFor(&block);
    BranchShape shape;
    shape.leavesLoop = loop != nullptr && loop->isLoopExiting(&block);
    if (loop != nullptr && followsFrom(*branch.getCondition(), [](const Instruction& source) {
            return source.isAtomic() || source.hasMetadata(markers::declaredVolatile);
        })) {
        return {};
    }
    shape.dependsOnData = followsFrom(*branch.getCondition(), [](const Instruction& source) {
        return isa<LoadInst>(source) || source.isAtomic();
    });
    for (const unsigned side : {0U, 1U}) {
        const BasicBlock& next = *branch.getSuccessor(side);
        shape.weights[side] = shape.leavesLoop ? static_cast<uint32_t>(loop->contains(&next))
                                               : weightFrom(next, block);
    }
    return shape;
}

}  // namespace warplens
