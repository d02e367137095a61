#include "engine/passes/host_holders.h"

#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/Module.h>
#include <llvm/Support/Regex.h>

namespace warplens {

using namespace llvm;

SmallPtrSet<const Function*, 16> memoryHandlers(const Module& module, const UserFiles& userFiles) {
    const Regex handlesMemory(
        "cuda|__device_stub__|^(malloc|calloc|realloc|free|_Zn[aw]m.*|_Zd[al]Pv.*)$");
    SmallVector<const Function*> open;
    for (const Function& function : module) {
        if (handlesMemory.match(function.getName())) {
            open.push_back(&function);
        }
    }
    SmallPtrSet<const Function*, 16> found;
    while (!open.empty()) {
        for (const User* user : open.pop_back_val()->users()) {
            const auto* call = dyn_cast<CallBase>(user);
            if (call != nullptr && userFiles.defines(*call->getFunction()) &&
                found.insert(call->getFunction()).second) {
                open.push_back(call->getFunction());
            }
        }
    }
    return found;
}

std::vector<HolderUpdate> holderUpdates(Function& function, const HostNames& names) {
    static const Regex swapsPointers("^_ZSt4swapIP");
    std::vector<HolderUpdate> updates;
    const auto add = [&](Instruction& after, Value* address) {
        if (std::string name = names.holder(address); !name.empty()) {
            updates.push_back({&after, address, isa<LoadInst>(address) ? "*" + name : name});
        }
    };
    for (Instruction& instruction : instructions(function)) {
        auto* store = dyn_cast<StoreInst>(&instruction);
        auto* call = dyn_cast<CallInst>(&instruction);
        if (store != nullptr && store->getValueOperand()->getType()->isPointerTy()) {
            add(*store, store->getPointerOperand());
        } else if (call != nullptr && swapsPointers.match(call->getCalledOperand()->getName())) {
            add(*call, call->getArgOperand(0));
            add(*call, call->getArgOperand(1));
        }
    }
    return updates;
}

SmallVector<Instruction*> endsOf(AllocaInst& variable) {
    SmallVector<Instruction*> ends;
    for (User* user : variable.users()) {
        auto* marker = dyn_cast<LifetimeIntrinsic>(user);
        if (marker != nullptr && marker->getIntrinsicID() == Intrinsic::lifetime_end) {
            ends.push_back(marker);
        }
    }
    if (ends.empty() && variable.isStaticAlloca()) {
        for (BasicBlock& block : *variable.getFunction()) {
            if (isa<ReturnInst, ResumeInst>(block.getTerminator())) {
                ends.push_back(block.getTerminator());
            }
        }
    }
    return ends;
}

}  // namespace warplens
