#include "engine/passes/host_loops.h"

#include "engine/host/clearance.h"
#include "engine/passes/markers.h"

#include <llvm/Analysis/LoopInfo.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/MDBuilder.h>
#include <llvm/IR/Module.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>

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

void expand(CallInst& probe, const HostSite& site) {
    Module& module = *probe.getModule();
    IRBuilder<> builder(&probe);
    Type* number = builder.getInt64Ty();
    Type* pointer = builder.getPtrTy();
    auto* type = ArrayType::get(number, sizeof(Clearance) / sizeof(uint64_t));
    auto* clearance = new GlobalVariable(module, type, false, GlobalValue::PrivateLinkage,
                                         Constant::getNullValue(type));
    const auto field = [&](Type* own, size_t offset) {
        return builder.CreateLoad(
            own, builder.CreateConstGEP1_64(builder.getInt8Ty(), clearance, offset));
    };
    Value* address = probe.getArgOperand(0);
    Value* root = probe.getArgOperand(1);
    Value* start = field(number, offsetof(Clearance, start));
    Value* span = field(number, offsetof(Clearance, span));
    Value* offset = builder.CreateSub(builder.CreatePtrToInt(address, number), start);
    Value* rootOffset = builder.CreateSub(builder.CreatePtrToInt(root, number), start);
    // A variable of another call may lie where this one did, so its start has to be the same.
    Value* isCleared =
        builder.CreateAnd(builder.CreateICmpULT(offset, span),
                          site.variableBytes != 0 ? builder.CreateIsNull(rootOffset)
                                                  : builder.CreateICmpULT(rootOffset, span));
    Instruction* quick = nullptr;
    Instruction* careful = nullptr;
    SplitBlockAndInsertIfThenElse(isCleared, probe.getIterator(), &quick, &careful,
                                  MDBuilder(module.getContext()).createLikelyBranchWeights());

    const bool writes = probe.getCalledOperand()->getName() == StringRef(hooks::write);
    builder.SetInsertPoint(quick);
    if (site.file >= 0) {
        builder.CreateStore(probe.getArgOperand(2),
                            module.getOrInsertGlobal(hooks::site, builder.getInt32Ty()), true);
    }
    if (writes) {
        Value* stored = field(pointer, offsetof(Clearance, stored));
        const auto widen = [&](Value* bound, Intrinsic::ID way, Value* to) {
            builder.CreateStore(
                builder.CreateBinaryIntrinsic(way, builder.CreateLoad(number, bound), to), bound);
        };
        widen(stored, Intrinsic::umin, offset);
        widen(builder.CreateConstGEP1_64(number, stored, 1), Intrinsic::umax,
              builder.CreateAdd(offset, builder.getInt64(site.bytes)));
    }

    builder.SetInsertPoint(careful);
    CallInst* checked = builder.CreateCall(
        module.getOrInsertFunction(writes ? hooks::writeInLoop : hooks::readInLoop, pointer,
                                   pointer, pointer, builder.getInt32Ty(), pointer),
        {address, root, probe.getArgOperand(2), clearance});
    checked->setDoesNotThrow();

    builder.SetInsertPoint(&probe);
    PHINode* used = builder.CreatePHI(pointer, 2);
    used->addIncoming(address, quick->getParent());
    used->addIncoming(checked, careful->getParent());
    probe.replaceAllUsesWith(used);
    probe.eraseFromParent();
}

}  // namespace

void inlineClearances(Module& module, const Translation& translation) {
    std::array<SmallVector<CallInst*>, 2> probes;
    for (Function& function : module) {
        if (function.isDeclaration()) {
            continue;
        }
        const DominatorTree dominators(function);
        const LoopInfo loops(dominators);
        for (BasicBlock& block : function) {
            for (Instruction& instruction : block) {
                if (loops.getLoopFor(&block) != nullptr && isProbe(instruction)) {
                    const HostSite& site = siteOf(cast<CallInst>(instruction), translation);
                    if (!site.polls) {
                        probes.at(site.file >= 0 ? 0 : 1).push_back(cast<CallInst>(&instruction));
                    }
                }
            }
        }
    }
    append_range(probes[0], probes[1]);
    for (CallInst* probe : ArrayRef(probes[0]).take_front(mostClearances)) {
        expand(*probe, siteOf(*probe, translation));
    }
}

}  // namespace warplens
