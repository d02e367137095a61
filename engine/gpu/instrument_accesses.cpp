#include "engine/emulator/lowering.h"
#include "engine/emulator/parts.h"
#include "engine/gpu/instrumenter.h"
#include "engine/model/incomplete.h"

#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/Module.h>

namespace warplens::gpu {
namespace {

using namespace llvm;

/// With more, the driver would take many seconds over the inlined checks.
constexpr uint32_t mostInlinedAccesses = 96;

}  // namespace

Instrumenter::Values Instrumenter::describe(uint32_t site, uint64_t offset) {
    const Site& details = program.sites[site];
    const Value* root = checkedAccess(details).root;
    const auto* marker = cast<CallInst>(copies[checkedAccess(details).marker]);
    const int slot = plan.slotOf(root);
    const bool isFixed =
        slot >= 0 || isa<Constant>(root) ||
        (isa<AllocaInst>(root) && details.instruction->getFunction() == kernel.function);
    const uint32_t traits = (details.copies ? Copies : 0) | (details.observes ? Observes : 0) |
                            (!isFixed || plan.accessCount > mostInlinedAccesses ? OutOfLine : 0);
    return {
        thread,
        builder.CreateAdd(convert(marker->getArgOperand(0), builder.getInt64Ty()), number(offset)),
        marker->getArgOperand(1),
        number(slot),
        number(site),
        number(details.alignment),
        number(traits)};
}

/// A struct or a vector has a site for each of its scalars.
Value* Instrumenter::load(Type* type, uint64_t offset, const uint32_t*& site) {
    const DataLayout& layout = module->getDataLayout();
    if (!hasParts(type)) {
        Values arguments = describe(*site++, offset);
        arguments.push_back(number(layout.getTypeStoreSize(type)));
        return convert(probe("probeLoad", arguments), type);
    }
    Value* whole = PoisonValue::get(type);
    for (unsigned place = 0; place < partCount(type); ++place) {
        Value* part = load(partOf(type, place), offset + offsetOfPart(layout, type, place), site);
        whole = type->isVectorTy() ? builder.CreateInsertElement(whole, part, place)
                                   : builder.CreateInsertValue(whole, part, place);
    }
    return whole;
}

void Instrumenter::store(Value* value, uint64_t offset, const uint32_t*& site) {
    const DataLayout& layout = module->getDataLayout();
    Type* type = value->getType();
    if (!hasParts(type)) {
        Values arguments = describe(*site++, offset);
        arguments.append({number(layout.getTypeStoreSize(type)), value});
        probe("probeStore", arguments);
        return;
    }
    for (unsigned place = 0; place < partCount(type); ++place) {
        store(type->isVectorTy() ? builder.CreateExtractElement(value, place)
                                 : builder.CreateExtractValue(value, place),
              offset + offsetOfPart(layout, type, place), site);
    }
}

bool Instrumenter::instrumentAccess(Instruction& access, const uint32_t* site) {
    if (access.isAtomic()) {
        const unsigned place = isa<StoreInst>(access) ? 1 : 0;
        Type* type =
            isa<LoadInst>(access) ? access.getType() : access.getOperand(1 - place)->getType();
        Value* bytes = number(module->getDataLayout().getTypeStoreSize(type));
        Values arguments = describe(*site, 0);
        arguments.push_back(bytes);
        Value* memory = probe("probeAtomic", arguments);
        access.setOperand(place, memory);
        builder.SetInsertPoint(access.getNextNode());
        probe("probeAfterAtomic",
              {thread, arguments[1], arguments[2], number(*site), bytes, memory});
        return false;
    }
    if (isa<LoadInst, StoreInst>(access) && program.sites[*site].isVolatile &&
        getLoadStoreType(&access)->isVectorTy()) {
        // The probes would take it in two halves, between which another thread may come.
        throw Incomplete(
            Status::Unsupported,
            kernel.name +
                " signals through 16 bytes at once, which can be checked on the emulator only.");
    }
    if (isa<LoadInst>(access)) {
        access.replaceAllUsesWith(load(access.getType(), 0, site));
    } else if (isa<StoreInst>(access)) {
        store(access.getOperand(0), 0, site);
    } else {
        Values arguments = describe(*site, 0);
        arguments.push_back(cast<MemIntrinsic>(access).getLength());
        if (isa<MemTransferInst>(access)) {
            const Values source = describe(site[1], 0);
            arguments.append(source.begin() + 1, source.begin() + 4);
            // Out of line where either side has to be.
            arguments[6] = builder.CreateOr(arguments[6], source[6]);
        } else {
            arguments.push_back(access.getOperand(1));
        }
        probe(isa<MemTransferInst>(access) ? "probeCopy" : "probeFill", arguments);
    }
    return true;
}

void Instrumenter::instrumentLocal(const Instruction& original, AllocaInst& variable) {
    const auto index = std::ranges::find(program.localArrays, &original, &LocalArray::variable) -
                       program.localArrays.begin();
    Value* address =
        convert(probe("probeLocalAddress", {number(index), stackBase}), variable.getType());
    if (none_of(variable.users(), IsaPred<LifetimeIntrinsic>)) {
        probe("probeForget", {thread, address});
    }
    variable.replaceAllUsesWith(address);
}

}  // namespace warplens::gpu
