// A loop whose way out depends on a few variables alone will never end once a round leaves them as
// they were, whatever else it counts or stores.
#include "engine/passes/device_steps.h"
#include "engine/passes/markers.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/PatternMatch.h>

namespace warplens {
namespace {

using namespace llvm;
using Slice = SmallSetVector<Instruction*, 16>;

/// All of the loop that its exits depend on; none where that includes memory or another thread.
std::optional<Slice> exitSlice(const Loop& loop, const DominatorTree& dominators) {
    Slice slice;
    const auto add = [&](Value* value) {
        if (auto* instruction = dyn_cast<Instruction>(value);
            instruction != nullptr && loop.contains(instruction)) {
            slice.insert(instruction);
        }
    };
    for (BasicBlock* block : loop.blocks()) {
        const bool mayStop = any_of(*block, [](const Instruction& instruction) {
            const auto* call = dyn_cast<CallInst>(&instruction);
            return call != nullptr && !call->isInlineAsm() &&
                   (call->isIndirectCall() || !call->getCalledFunction()->isDeclaration());
        });
        const auto* branch = dyn_cast<BranchInst>(block->getTerminator());
        if (mayStop || (loop.isLoopExiting(block) &&
                        (branch == nullptr || !dominators.dominates(block, loop.getLoopLatch())))) {
            return std::nullopt;
        }
        if (loop.isLoopExiting(block)) {
            add(branch->getCondition());
        }
    }
    // NOLINTNEXTLINE(modernize-loop-convert): it grows
    for (size_t place = 0; place < slice.size(); ++place) {
        Instruction* instruction = slice[place];
        auto* call = dyn_cast<CallInst>(instruction);
        const bool isPure =
            call != nullptr
                ? call->getCalledFunction() != nullptr &&
                      (call->getCalledFunction()->getName().starts_with(markers::divisor) ||
                       (call->doesNotAccessMemory() && !call->isConvergent()))
                : !instruction->mayReadOrWriteMemory();
        if (!isPure ||
            (isa<PHINode>(instruction) && (instruction->getParent() != loop.getHeader() ||
                                           !instruction->getType()->isSingleValueType()))) {
            return std::nullopt;
        }
        for_each(instruction->operand_values(), add);
    }
    return slice;
}

void watch(const Loop& loop, const Slice& slice) {
    using namespace PatternMatch;
    const auto isNonZero = [](const APInt& step) { return !step.isZero(); };
    BasicBlock* latch = loop.getLoopLatch();
    SmallVector<std::pair<Value*, Value*>> steps;
    for (PHINode& phi : loop.getHeader()->phis()) {
        Value* next = phi.getIncomingValueForBlock(latch);
        if (!slice.contains(&phi)) {
            continue;
        }
        if (match(next, m_Add(m_Specific(&phi), m_CheckedInt(isNonZero))) ||
            match(next, m_Sub(m_Specific(&phi), m_CheckedInt(isNonZero)))) {
            return;
        }
        steps.emplace_back(&phi, next);
    }
    IRBuilder<> builder(latch->getTerminator());
    Value* moves = nullptr;
    const auto either = [&](Value* other) {
        moves = moves != nullptr ? builder.CreateOr(moves, other) : other;
    };
    for (const auto& [now, next] : steps) {
        either(now->getType()->isFloatingPointTy() ? builder.CreateFCmpUNE(now, next)
                                                   : builder.CreateICmpNE(now, next));
    }
    if (auto* branch = cast<BranchInst>(latch->getTerminator()); loop.isLoopExiting(latch)) {
        Value* condition = branch->getCondition();
        either(loop.contains(branch->getSuccessor(0)) ? builder.CreateNot(condition) : condition);
    }
    builder.SetCurrentDebugLocation(loop.getStartLoc());
    callMarker(builder, markers::progress, builder.getVoidTy(),
               moves != nullptr ? moves : builder.getFalse());
}

}  // namespace

void watchLoops(Function& function) {
    const DominatorTree dominators(function);
    const LoopInfo loops(dominators);
    for (const Loop* loop : loops.getLoopsInPreorder()) {
        if (loop->getLoopLatch() == nullptr ||
            !isa<BranchInst>(loop->getLoopLatch()->getTerminator())) {
            continue;
        }
        if (const std::optional<Slice> slice = exitSlice(*loop, dominators)) {
            watch(*loop, *slice);
        }
    }
}

}  // namespace warplens
