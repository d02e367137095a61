#include "engine/emulator/control_ops.h"
#include "engine/emulator/lowering.h"
#include "engine/emulator/memory_ops.h"
#include "engine/emulator/ordering_ops.h"
#include "engine/emulator/source_types.h"

#include <llvm/IR/IntrinsicInst.h>

namespace warplens {

using namespace llvm;

CheckedAccess checkedAccess(const Value& pointer) {
    const auto* marker = cast<CallInst>(pointer.stripPointerCasts());
    return {marker->getArgOperand(0), marker->getArgOperand(1)->stripPointerCasts(), marker};
}

CheckedAccess checkedAccess(const Site& site) {
    const bool isSecond = isa<StoreInst>(site.instruction) ||
                          (isa<MemTransferInst>(site.instruction) && site.kind == AccessKind::Read);
    return checkedAccess(*site.instruction->getOperand(isSecond ? 1 : 0));
}

Scope scopeOf(const Instruction& instruction) {
    const std::optional<SyncScope::ID> scope = getAtomicSyncScopeID(&instruction);
    return scope && instruction.getContext().getSyncScopeName(*scope) == "block" ? Scope::Block
                                                                                 : Scope::Device;
}

Register Lowering::lowerLocal(const AllocaInst& variable) {
    if (variable.isArrayAllocation()) {
        throw Missing{"a local array whose length is not constant"};
    }
    LocalArray array{{declarationOf(variable, userFiles)}, routine.stackBytes, &variable};
    if (routine.stackBytes + array.bytes >= windows::largestStack / 2) {
        throw Missing{"more than 512 KB of local arrays"};
    }
    array.space = Space::Local;
    array.isSingle = array.extents.empty();
    routine.stackBytes += alignTo(array.bytes, 16);
    const auto number = localNumbers[&variable] = std::ssize(program.localArrays);
    program.localArrays.push_back(std::move(array));
    if (none_of(variable.users(), IsaPred<LifetimeIntrinsic>)) {
        code.act({ops::forget, {}, number});
    }
    if (kernel != nullptr) {
        return code.constant(windows::address(windows::Kind::Local, number), true);
    }
    return code.look({ops::localAddress, {}, number}, true);
}

Assembler::Step Lowering::accessStep(const Instruction& instruction, const Value* pointer,
                                     AccessKind kind, Leaf leaf, Align alignment) {
    const auto [address, root, marker] = checkedAccess(*pointer);
    Site site;
    site.kind = kind;
    site.scalar = scalarOf(*leaf.type);
    site.alignment = std::min<uint64_t>(commonAlignment(alignment, leaf.offset).value(),
                                        layout.getTypeStoreSize(leaf.type));
    // A bit field is set by loading its neighbours, a struct is returned padding and all, and SROA
    // names the loads that it makes of a library's copies.
    site.copies = instruction.getName().starts_with("bf.load") ||
                  instruction.getName().contains(".copyload") ||
                  instruction.getType()->isAggregateType();
    const bool sameRoot =
        isa<Constant, AllocaInst>(root) || (kernel != nullptr && isa<llvm::Argument>(root));
    Register at = registerOf(address);
    if (leaf.offset != 0) {
        at = apply("add.i64", true, {at, code.constant(leaf.offset, true)});
    }
    return {nullptr,
            {at, registerOf(root)},
            site.alignment | (sameRoot ? ops::sameRoot : 0),
            addSite(instruction, site)};
}

void Lowering::signal(const Assembler::Step& access, Register stored) {
    const Site& site = program.sites[access.site];
    if (program.hasFences && (site.isVolatile || site.kind == AccessKind::Atomic)) {
        code.act({ops::signal, {access.in[0], stored}, 0, access.site});
    }
}

Registers Lowering::lowerLoad(const LoadInst& load) {
    if (load.isAtomic()) {
        return {lowerAtomic(load, "load", load.getPointerOperand(), load.getType(), {})};
    }
    Registers loaded;
    for (const Leaf& leaf : leavesOf(load.getType())) {
        Assembler::Step step =
            accessStep(load, load.getPointerOperand(), AccessKind::Read, leaf, load.getAlign());
        step.run = ops::load(layout.getTypeStoreSize(leaf.type));
        if (step.run == nullptr) {
            throw Missing{"a load of an unusual width"};
        }
        loaded.push_back(code.act(step, isWide(leaf.type)));
        signal(step, code.constant(0, false));
    }
    return loaded;
}

void Lowering::lowerStore(const StoreInst& store) {
    const Value* value = store.getValueOperand();
    const Registers parts = registersOf(value);
    if (store.isAtomic()) {
        lowerAtomic(store, "xchg", store.getPointerOperand(), value->getType(), parts);
        return;
    }
    if (!isa<AllocaInst>(checkedAccess(*store.getPointerOperand()).root)) {
        code.act({ops::takeTurns});
    }
    const std::vector<Leaf> leaves = leavesOf(value->getType());
    for (const auto [leaf, part] : zip(leaves, parts)) {
        Assembler::Step step =
            accessStep(store, store.getPointerOperand(), AccessKind::Write, leaf, store.getAlign());
        step.run = ops::store(layout.getTypeStoreSize(leaf.type));
        if (step.run == nullptr) {
            throw Missing{"a store of an unusual width"};
        }
        step.in.push_back(part);
        code.act(step);
        signal(step, code.constant(1, false));
    }
}

Register Lowering::lowerAtomic(const Instruction& instruction, StringRef operation,
                               const Value* pointer, Type* type, const Registers& operands) {
    const uint64_t bytes = layout.getTypeStoreSize(type);
    Assembler::Step step =
        accessStep(instruction, pointer, AccessKind::Atomic, {type, 0}, Align(PowerOf2Ceil(bytes)));
    step.run =
        ops::atomic(operation == "fadd" && type->isBFloatTy() ? "fadd.bf16" : operation, bytes);
    if (step.run == nullptr || type->isVectorTy()) {
        throw Missing{"the atomic operation " + operation.str()};
    }
    // Only an update starts from what was there; a store, or an exchange that is one, does not.
    program.sites[step.site].copies = operation == "xchg" && instruction.use_empty();
    program.sites[step.site].onlyLoads = operation == "load";
    append_range(step.in, operands);
    const Register old = code.act(step, isWide(type));
    signal(step, operation == "cmpxchg"
                     ? apply("icmp.eq" + suffixOf(type), false, {old, operands[1]})
                     : code.constant(operation == "load" ? 0 : 1, false));
    return old;
}

void Lowering::lowerBulk(const CallInst& call) {
    const auto& bulk = cast<MemIntrinsic>(call);
    const auto* transfer = dyn_cast<MemTransferInst>(&call);
    Align alignment = std::min(bulk.getDestAlign().valueOrOne(), Align(16));
    if (transfer != nullptr) {
        alignment = std::min(alignment, transfer->getSourceAlign().valueOrOne());
    }
    const auto siteFor = [&](AccessKind kind) {
        return addSite(
            call,
            {.kind = kind, .alignment = static_cast<uint32_t>(alignment.value()), .copies = true});
    };
    const CheckedAccess target = checkedAccess(*bulk.getRawDest());
    Assembler::Step step{ops::fill,
                         {registerOf(target.address), registerOf(target.root)},
                         0,
                         siteFor(AccessKind::Write)};
    if (transfer != nullptr) {
        const CheckedAccess source = checkedAccess(*transfer->getRawSource());
        step.run = ops::copy;
        append_values(step.in, registerOf(source.address), registerOf(source.root));
        siteFor(AccessKind::Read);
    } else {
        append_values(step.in, registerOf(call.getArgOperand(1)), Register());
    }
    step.in.push_back(resized(bulk.getLength(), false, true));
    code.act(step);
}

}  // namespace warplens
