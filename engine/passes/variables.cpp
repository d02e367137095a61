#include "engine/passes/device_steps.h"
#include "engine/passes/markers.h"

#include <llvm/BinaryFormat/Dwarf.h>
#include <llvm/IR/DebugInfo.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/Transforms/Utils/PromoteMemToReg.h>

namespace warplens {
namespace {

using namespace llvm;

/// Metadata on a load that only offers its value to other lanes, which may never ask for it.
constexpr StringRef offered = "warplens.offered";

void markOffer(Instruction& instruction) {
    auto* call = dyn_cast<CallInst>(&instruction);
    const StringRef name = call != nullptr && call->getCalledFunction() != nullptr
                               ? call->getCalledFunction()->getName()
                               : "";
    if (name.contains("__shfl") && call->arg_size() > 1) {
        auto* load = dyn_cast<LoadInst>(call->getArgOperand(name.contains("_sync") ? 1 : 0));
        if (load != nullptr && load->hasOneUse()) {
            load->setMetadata(offered, MDNode::get(load->getContext(), {}));
        }
    }
}

/// Floats and pointers are followed through debug records. A reference is no value of its own.
bool isRecorded(const Type& type, const DILocalVariable& variable) {
    if (!type.isPointerTy()) {
        return type.isFloatTy() || type.isDoubleTy();
    }
    const auto* declared = dyn_cast_or_null<DIDerivedType>(variable.getType());
    while (declared != nullptr && declared->getTag() != dwarf::DW_TAG_pointer_type &&
           declared->getTag() != dwarf::DW_TAG_reference_type &&
           declared->getTag() != dwarf::DW_TAG_rvalue_reference_type) {
        declared = dyn_cast_or_null<DIDerivedType>(declared->getBaseType());
    }
    return declared != nullptr && declared->getTag() == dwarf::DW_TAG_pointer_type &&
           !variable.isArtificial();
}

/// A debug record has to lie in its variable's function, which a store through a reference does
/// not.
void recordValue(StoreInst& store, DILocalVariable& variable) {
    const DILocation* location = store.getDebugLoc();
    if (location != nullptr &&
        location->getScope()->getSubprogram() == variable.getScope()->getSubprogram()) {
        store.getParent()->insertDbgRecordBefore(
            DbgVariableRecord::createDbgVariableRecord(store.getValueOperand(), &variable,
                                                       DIExpression::get(store.getContext(), {}),
                                                       location),
            store.getIterator());
    }
}

/// Gives the flag that says whether the variable is set. The variable starts as 0, because
/// promotion would turn an undefined start into whatever value is assigned later.
AllocaInst* watchVariable(AllocaInst& variable, MDNode* declaration) {
    const SmallVector<User*> users(variable.users());
    IRBuilder<> builder(variable.getNextNode());
    AllocaInst* flag = builder.CreateAlloca(builder.getInt1Ty());
    const auto unset = [&] {
        builder.CreateStore(builder.getFalse(), flag);
        builder.CreateStore(Constant::getNullValue(variable.getAllocatedType()), &variable);
    };
    const auto mark = [&](StringRef name, Value* argument) {
        callMarker(builder, name, builder.getVoidTy(), argument)
            ->setMetadata(markers::variable, declaration);
    };
    unset();
    for (User* user : users) {
        builder.SetInsertPoint(cast<Instruction>(user));
        if (auto* store = dyn_cast<StoreInst>(user)) {
            builder.CreateStore(builder.getTrue(), flag);
            if (Value* value = store->getValueOperand(); value->getType()->isIntegerTy()) {
                mark(markers::assigned, builder.CreateZExtOrTrunc(value, builder.getInt64Ty()));
            } else if (auto& declared = *cast<DILocalVariable>(declaration->getOperand(0));
                       isRecorded(*value->getType(), declared)) {
                recordValue(*store, declared);
            }
        } else if (auto* load = dyn_cast<LoadInst>(user);
                   load != nullptr && !load->hasMetadata(offered)) {
            mark(markers::used, builder.CreateLoad(builder.getInt1Ty(), flag));
        } else if (auto* call = dyn_cast<IntrinsicInst>(user);
                   call != nullptr && call->getIntrinsicID() == Intrinsic::lifetime_start) {
            unset();
        }
    }
    return flag;
}

}  // namespace

void tagVariables(Function& function, const UserFiles& userFiles) {
    for (Instruction& instruction : instructions(function)) {
        for (DbgRecord& any : make_early_inc_range(instruction.getDbgRecordRange())) {
            auto* record = dyn_cast<DbgVariableRecord>(&any);
            auto* variable = record != nullptr
                                 ? dyn_cast_or_null<AllocaInst>(record->getVariableLocationOp(0))
                                 : nullptr;
            const bool isUsers =
                variable != nullptr && userFiles.contains(record->getVariable()->getFilename());
            if (isUsers) {
                variable->setMetadata(markers::variable,
                                      MDNode::get(function.getContext(), record->getVariable()));
            }
            // Promotion turns such a declaration into a record wherever two of its values meet.
            if (!isUsers || !isRecorded(*variable->getAllocatedType(), *record->getVariable())) {
                any.eraseFromParent();
            }
        }
        markOffer(instruction);
    }
}

void promoteVariables(Function& function) {
    DominatorTree dominators(function);
    // Promoting a reference can free the variable that it referred to.
    while (true) {
        SmallVector<AllocaInst*> promotable;
        for (Instruction& instruction : function.getEntryBlock()) {
            auto* variable = dyn_cast<AllocaInst>(&instruction);
            if (variable != nullptr && variable->getAllocatedType()->isSingleValueType() &&
                isAllocaPromotable(variable) && all_of(variable->users(), [&](const User* user) {
                    return !isa<LoadInst, StoreInst>(user) ||
                           getLoadStoreType(user) == variable->getAllocatedType();
                })) {
                promotable.push_back(variable);
            }
        }
        if (promotable.empty()) {
            return;
        }
        for (AllocaInst* variable : SmallVector<AllocaInst*>(promotable)) {
            if (MDNode* declaration = variable->getMetadata(markers::variable)) {
                promotable.push_back(watchVariable(*variable, declaration));
            }
        }
        PromoteMemToReg(promotable, dominators);
    }
}

}  // namespace warplens
