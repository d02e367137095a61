#include "engine/passes/host_loops.h"

#include "engine/host/clearance.h"
#include "engine/passes/markers.h"

#include <deque>
#include <llvm/ADT/MapVector.h>
#include <llvm/Analysis/AssumptionCache.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/Analysis/TargetLibraryInfo.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/MDBuilder.h>
#include <llvm/IR/Module.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>
#include <llvm/Transforms/Utils/ScalarEvolutionExpander.h>

namespace warplens {
namespace {

using namespace llvm;

/// Each costs compile time. The user's own come first.
constexpr size_t mostClearances = 256;

const HostSite& siteOf(const CallInst& probe, const Translation& translation) {
    return translation.hostSites[cast<ConstantInt>(probe.getArgOperand(2))->getZExtValue()];
}

bool isProbe(const Instruction& instruction) {
    const auto* call = dyn_cast<CallInst>(&instruction);
    const StringRef name = call != nullptr ? call->getCalledOperand()->getName() : "";
    return (name == StringRef(hooks::read) || name == StringRef(hooks::write)) &&
           isa<ConstantInt>(call->getArgOperand(2));
}

struct Probe {
    CallInst* call = nullptr;
    const HostSite* site = nullptr;
    GlobalVariable* clearance = nullptr;
    /// True where the loop around it found, as it began, all that it will touch cleared.
    Value* isLoopCleared = nullptr;

    Value* field(IRBuilder<>& builder, Type* type, size_t offset) const {
        return builder.CreateLoad(
            type, builder.CreateConstGEP1_64(builder.getInt8Ty(), clearance, offset));
    }
    Value* offsetOf(IRBuilder<>& builder, Value* address) const {
        return builder.CreateSub(builder.CreatePtrToInt(address, builder.getInt64Ty()),
                                 field(builder, builder.getInt64Ty(), offsetof(Clearance, start)));
    }
    Value* clears(IRBuilder<>& builder, Value* address) const {
        Value* span = field(builder, builder.getInt64Ty(), offsetof(Clearance, span));
        Value* rootOffset = offsetOf(builder, call->getArgOperand(1));
        // A variable of another call may lie where this one did, so its start has to be the same.
        return builder.CreateAnd(builder.CreateICmpULT(offsetOf(builder, address), span),
                                 site->variableBytes != 0
                                     ? builder.CreateIsNull(rootOffset)
                                     : builder.CreateICmpULT(rootOffset, span));
    }
};

/// Finds the loops whose addresses all move in even steps, and tests their ends before they begin.
class WholeLoops {
public:
    WholeLoops(Function& function, DominatorTree& dominators, LoopInfo& loops)
        : libraries(function.getParent()->getTargetTriple()), library(libraries),
          assumptions(function), evolution(function, library, assumptions, dominators, loops),
          expander(evolution, "ends", false) {}

    /// `probes` are those in the loop.
    void clear(const Loop& loop, ArrayRef<Probe*> probes) {
        // Nothing else may be called, since that could take a clearance back.
        size_t calls = 0;
        for (const BasicBlock* block : loop.blocks()) {
            calls += count_if(*block, [](const Instruction& instruction) {
                return isa<CallBase>(instruction) && !isa<IntrinsicInst>(instruction);
            });
        }
        if (calls != probes.size() || loop.getLoopPredecessor() == nullptr ||
            !loop.isLoopExiting(loop.getHeader())) {
            return;
        }
        IRBuilder<> builder(loop.getLoopPredecessor()->getTerminator());
        const SCEV* rounds = evolution.getExitCount(&loop, loop.getHeader());
        if (isa<SCEVCouldNotCompute>(rounds) || rounds->getType()->getIntegerBitWidth() > 64) {
            return;
        }
        rounds = evolution.getNoopOrZeroExtend(rounds, builder.getInt64Ty());
        SmallVector<const SCEV*> factors{rounds};
        SmallVector<std::pair<const Probe*, const SCEV*>> ends;
        for (const Probe* probe : probes) {
            const SCEV* address = evolution.getSCEV(probe->call->getArgOperand(0));
            if (const auto* walk = dyn_cast<SCEVAddRecExpr>(address);
                walk != nullptr && walk->getLoop() == &loop && walk->isAffine()) {
                const bool isBeforeTest = probe->call->getParent() == loop.getHeader();
                const SCEV* last = evolution.getMinusSCEV(
                    rounds, evolution.getConstant(rounds->getType(), isBeforeTest ? 0 : 1));
                factors.push_back(evolution.getAbsExpr(walk->getStepRecurrence(evolution), false));
                ends.emplace_back(probe, walk->evaluateAtIteration(last, evolution));
                address = walk->getStart();
            }
            ends.emplace_back(probe, address);
            if (!loop.isLoopInvariant(probe->call->getArgOperand(1))) {
                return;
            }
        }
        const auto isKnown = [&](const SCEV* value) {
            return evolution.isLoopInvariant(value, &loop) &&
                   expander.isSafeToExpandAt(value, &*builder.GetInsertPoint());
        };
        if (!all_of(factors, isKnown) || !all_of(make_second_range(ends), isKnown)) {
            return;
        }
        const auto valueOf = [&](const SCEV* value) {
            return expander.expandCodeFor(value, nullptr, builder.GetInsertPoint());
        };
        SmallVector<Value*> conditions;
        // Larger ones could multiply to an address that has wrapped around.
        for (const SCEV* factor : factors) {
            conditions.push_back(
                builder.CreateICmpULT(valueOf(factor), builder.getInt64(INT32_MAX)));
        }
        for (const auto& [probe, end] : ends) {
            conditions.push_back(probe->clears(builder, valueOf(end)));
        }
        Value* isCleared = builder.CreateAnd(conditions);
        for (Probe* probe : probes) {
            probe->isLoopCleared = isCleared;
        }
    }

private:
    TargetLibraryInfoImpl libraries;
    TargetLibraryInfo library;
    AssumptionCache assumptions;
    ScalarEvolution evolution;
    SCEVExpander expander;
};

void expand(const Probe& own) {
    CallInst& probe = *own.call;
    const HostSite& site = *own.site;
    Module& module = *probe.getModule();
    IRBuilder<> builder(&probe);
    Type* number = builder.getInt64Ty();
    Type* pointer = builder.getPtrTy();
    Value* address = probe.getArgOperand(0);
    Value* root = probe.getArgOperand(1);
    MDNode* likely = MDBuilder(module.getContext()).createLikelyBranchWeights();
    BasicBlock* head = probe.getParent();
    if (own.isLoopCleared != nullptr) {
        SplitBlock(head, probe.getIterator());
        builder.SetInsertPoint(&probe);
    }
    BasicBlock* test = probe.getParent();
    Instruction* quick = nullptr;
    Instruction* careful = nullptr;
    SplitBlockAndInsertIfThenElse(own.clears(builder, address), probe.getIterator(), &quick,
                                  &careful, likely);
    if (own.isLoopCleared != nullptr) {
        head->getTerminator()->eraseFromParent();
        IRBuilder<>(head).CreateCondBr(own.isLoopCleared, quick->getParent(), test, likely);
    }

    const bool writes = probe.getCalledOperand()->getName() == StringRef(hooks::write);
    builder.SetInsertPoint(quick);
    if (site.file >= 0) {
        builder.CreateStore(probe.getArgOperand(2),
                            module.getOrInsertGlobal(hooks::site, builder.getInt32Ty()), true);
    }
    if (writes) {
        Value* offset = own.offsetOf(builder, address);
        Value* stored = own.field(builder, pointer, offsetof(Clearance, stored));
        const auto widen = [&](Value* bound, Intrinsic::ID way, Value* to) {
            builder.CreateStore(
                builder.CreateBinaryIntrinsic(way, builder.CreateLoad(number, bound), to), bound);
        };
        widen(stored, Intrinsic::umin, offset);
        widen(builder.CreateConstGEP1_64(number, stored, 1), Intrinsic::umax,
              builder.CreateAdd(offset, builder.getInt64(site.bytes)));
        Value* states = builder.CreatePtrAdd(
            own.field(builder, pointer, offsetof(Clearance, states)),
            builder.CreateAnd(offset, own.field(builder, number, offsetof(Clearance, stateMask))));
        builder.CreateAlignedStore(Constant::getAllOnesValue(builder.getIntNTy(8 * site.bytes)),
                                   states, Align(1));
    }

    builder.SetInsertPoint(careful);
    CallInst* checked = builder.CreateCall(
        module.getOrInsertFunction(writes ? hooks::writeInLoop : hooks::readInLoop, pointer,
                                   pointer, pointer, builder.getInt32Ty(), pointer),
        {address, root, probe.getArgOperand(2), own.clearance});
    checked->setDoesNotThrow();

    builder.SetInsertPoint(&probe);
    PHINode* used = builder.CreatePHI(pointer, 2);
    used->addIncoming(address, quick->getParent());
    used->addIncoming(checked, careful->getParent());
    probe.replaceAllUsesWith(used);
    probe.eraseFromParent();
}

/// Gives clearances to the probes in the function's loops that are the user's, or that are not.
void addProbesOf(Function& function, const Translation& translation, bool wantsUsers,
                 std::deque<Probe>& probes) {
    DominatorTree dominators(function);
    LoopInfo loops(dominators);
    auto* type = ArrayType::get(Type::getInt64Ty(function.getContext()),
                                sizeof(Clearance) / sizeof(uint64_t));
    MapVector<const Loop*, SmallVector<Probe*>> byLoop;
    for (Instruction& instruction : instructions(function)) {
        const Loop* loop = loops.getLoopFor(instruction.getParent());
        if (loop == nullptr || !isProbe(instruction) || probes.size() == mostClearances) {
            continue;
        }
        auto& call = cast<CallInst>(instruction);
        if (const HostSite& site = siteOf(call, translation);
            !site.polls && site.bytes != 0 && site.bytes <= Clearance::widestStore &&
            (site.file >= 0) == wantsUsers) {
            probes.push_back(
                {&call, &site,
                 new GlobalVariable(*function.getParent(), type, false, GlobalValue::PrivateLinkage,
                                    Constant::getNullValue(type))});
            // A loop that runs once has been granted nothing yet as it begins.
            if (wantsUsers && loop->isInnermost() && !loop->isOutermost()) {
                byLoop[loop].push_back(&probes.back());
            }
        }
    }
    if (!byLoop.empty()) {
        WholeLoops whole(function, dominators, loops);
        for (const auto& [loop, inside] : byLoop) {
            whole.clear(*loop, inside);
        }
    }
}

}  // namespace

void inlineClearances(Module& module, const Translation& translation) {
    std::deque<Probe> probes;
    for (const bool wantsUsers : {true, false}) {
        for (Function& function : module) {
            if (!function.isDeclaration()) {
                addProbesOf(function, translation, wantsUsers, probes);
            }
        }
    }
    for_each(probes, expand);
}

}  // namespace warplens
