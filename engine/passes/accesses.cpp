#include "engine/passes/device_steps.h"
#include "engine/passes/markers.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/ADT/SmallVectorExtras.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/Module.h>

namespace warplens {
namespace {

using namespace llvm;

/// Follows pointers back through offsets, casts, phis and selects.
class Roots {
public:
    /// As a generic pointer that is available where `builder` stands.
    Value* of(Value* pointer, IRBuilder<>& builder) {
        SmallVector<const Value*> objects;
        getUnderlyingObjects(pointer, objects, nullptr, 0);
        Value* root = objects.size() == 1 ? const_cast<Value*>(objects[0])
                                          : ofMerge(getUnderlyingObject(pointer, 0));
        return builder.CreateAddrSpaceCast(root, builder.getPtrTy());
    }

private:
    Value* ofMerge(Value* merge) {
        if (Value* root = known.lookup(merge)) {
            return root;
        }
        if (auto* select = dyn_cast<SelectInst>(merge)) {
            IRBuilder<> builder(select);
            Value* whenTrue = of(select->getTrueValue(), builder);
            Value* whenFalse = of(select->getFalseValue(), builder);
            return known[merge] = builder.CreateSelect(select->getCondition(), whenTrue, whenFalse);
        }
        auto* phi = dyn_cast<PHINode>(merge);
        if (phi == nullptr) {
            return merge;
        }
        IRBuilder<> builder(phi);
        PHINode* root = builder.CreatePHI(builder.getPtrTy(), phi->getNumIncomingValues());
        known[merge] = root;
        SmallDenseMap<BasicBlock*, Value*> incoming;
        for (BasicBlock* from : phi->blocks()) {
            if (!incoming.contains(from)) {
                builder.SetInsertPoint(from->getTerminator());
                incoming[from] = of(phi->getIncomingValueForBlock(from), builder);
            }
        }
        for (BasicBlock* from : phi->blocks()) {
            root->addIncoming(incoming[from], from);
        }
        return root;
    }

    DenseMap<Value*, Value*> known;
};

/// Gives the operands that the instruction reaches memory through.
SmallVector<Use*, 2> shield(Instruction& instruction) {
    if (instruction.isVolatile()) {
        instruction.setMetadata(markers::declaredVolatile,
                                MDNode::get(instruction.getContext(), {}));
    }
    if (auto* load = dyn_cast<LoadInst>(&instruction)) {
        load->setVolatile(true);
    } else if (auto* store = dyn_cast<StoreInst>(&instruction)) {
        store->setVolatile(true);
        return {&store->getOperandUse(StoreInst::getPointerOperandIndex())};
    } else if (auto* update = dyn_cast<AtomicRMWInst>(&instruction)) {
        update->setVolatile(true);
    } else if (auto* exchange = dyn_cast<AtomicCmpXchgInst>(&instruction)) {
        exchange->setVolatile(true);
    } else if (auto* bulk = dyn_cast<MemIntrinsic>(&instruction)) {
        bulk->setVolatile(ConstantInt::getTrue(bulk->getContext()));
        if (isa<MemTransferInst>(bulk)) {
            return {&bulk->getOperandUse(0), &bulk->getOperandUse(1)};
        }
    } else {
        return {};
    }
    return {&instruction.getOperandUse(0)};
}

}  // namespace

CallInst* callMarker(IRBuilder<>& builder, StringRef name, Type* result,
                     ArrayRef<Value*> arguments) {
    const auto types = map_to_vector(arguments, [](Value* value) { return value->getType(); });
    FunctionCallee callee = builder.GetInsertBlock()->getModule()->getOrInsertFunction(
        name, FunctionType::get(result, types, false));
    auto* marker = cast<Function>(callee.getCallee());
    marker->setOnlyAccessesInaccessibleMemory();
    marker->setDoesNotThrow();
    marker->addFnAttr(Attribute::NoMerge);
    return builder.CreateCall(callee, arguments);
}

void excuseFirstGuesses(Function& function) {
    for (Instruction& instruction : instructions(function)) {
        auto* swap = dyn_cast<AtomicCmpXchgInst>(&instruction);
        if (swap == nullptr) {
            continue;
        }
        SmallSetVector<Value*, 8> sources;
        sources.insert(swap->getCompareOperand());
        for (size_t next = 0; next < sources.size(); ++next) {
            Value* source = sources[next];
            auto* load = dyn_cast<LoadInst>(source);
            if (isa<PHINode, CastInst>(source)) {
                sources.insert_range(cast<User>(source)->operand_values());
            } else if (load != nullptr && !load->isAtomic() && !load->getType()->isVectorTy() &&
                       load->getAlign() >= swap->getAlign() &&
                       getUnderlyingObject(load->getPointerOperand()) ==
                           getUnderlyingObject(swap->getPointerOperand())) {
                load->setAtomic(AtomicOrdering::Monotonic, swap->getSyncScopeID());
            }
        }
    }
}

void splitOddAccesses(Function& function) {
    for (Instruction& access : make_early_inc_range(instructions(function))) {
        Type* type = isa<LoadInst, StoreInst>(access) ? getLoadStoreType(&access) : nullptr;
        if (type == nullptr || !type->isIntegerTy() || isPowerOf2_32(type->getIntegerBitWidth()) ||
            type->getIntegerBitWidth() % 8 != 0) {
            continue;
        }
        IRBuilder<> builder(&access);
        Value* whole = Constant::getNullValue(type);
        for (uint64_t bit = 0; bit < type->getIntegerBitWidth(); bit += 8) {
            Value* byte = builder.CreateConstGEP1_64(builder.getInt8Ty(),
                                                     getLoadStorePointerOperand(&access), bit / 8);
            if (isa<StoreInst>(access)) {
                Value* part = builder.CreateLShr(access.getOperand(0), bit);
                builder.CreateStore(builder.CreateTrunc(part, builder.getInt8Ty()), byte,
                                    access.isVolatile());
            } else {
                Value* part = builder.CreateLoad(builder.getInt8Ty(), byte, access.isVolatile(),
                                                 access.getName());
                whole =
                    builder.CreateOr(builder.CreateShl(builder.CreateZExt(part, type), bit), whole);
            }
        }
        if (isa<LoadInst>(access)) {
            access.replaceAllUsesWith(whole);
        }
        access.eraseFromParent();
    }
}

void markAccesses(Function& function) {
    Roots roots;
    for (Instruction& instruction : instructions(function)) {
        for (Use* use : shield(instruction)) {
            IRBuilder<> builder(&instruction);
            Value* pointer = use->get();
            Value* root = roots.of(pointer, builder);
            Value* checked =
                callMarker(builder, markers::checked, builder.getPtrTy(),
                           {builder.CreateAddrSpaceCast(pointer, builder.getPtrTy()), root});
            use->set(builder.CreateAddrSpaceCast(checked, pointer->getType()));
        }
    }
}

}  // namespace warplens
