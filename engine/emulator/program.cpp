#include "engine/emulator/program.h"

#include "engine/emulator/lowering.h"
#include "engine/emulator/source_types.h"
#include "engine/frontend/compiler.h"
#include "engine/model/incomplete.h"
#include "engine/passes/ptx/lifting.h"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/Demangle/Demangle.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/Module.h>
#include <llvm/IR/Operator.h>

namespace warplens {
namespace {

using namespace llvm;

constexpr unsigned sharedSpace = 3;
constexpr unsigned constantSpace = 4;

/// The pointer that the instruction stores through, or null.
const Value* storedThrough(const Instruction& instruction) {
    if (const auto* store = dyn_cast<StoreInst>(&instruction)) {
        return store->getPointerOperand();
    }
    return isa<AtomicRMWInst, AtomicCmpXchgInst, MemIntrinsic>(instruction)
               ? instruction.getOperand(0)
               : nullptr;
}

/// What is never written cannot race, and needs no records.
void findWrites(const Function& function, Kernel& kernel) {
    std::vector<bool> written(function.arg_size());
    for (const Instruction& instruction : instructions(function)) {
        SmallVector<const Value*> targets;
        if (const Value* pointer = storedThrough(instruction)) {
            getUnderlyingObjects(checkedAccess(*pointer).root, targets, nullptr, 0);
        }
        for (const Value* target : targets) {
            if (const auto* argument = dyn_cast<llvm::Argument>(target)) {
                written[argument->getArgNo()] = true;
            } else if (!isa<AllocaInst, GlobalVariable>(target)) {
                kernel.writesAnywhere = true;
            }
        }
    }
    kernel.writesAnywhere |= kernel.routine->makesCalls;
    for (Input& input : kernel.inputs) {
        const auto after =
            std::ranges::upper_bound(kernel.parameters, input.offset, {}, &Parameter::offset);
        input.mayBeWritten =
            kernel.writesAnywhere || written[after - kernel.parameters.begin() - 1];
    }
}

void findOrdering(const Function& function, Kernel& kernel) {
    for (const Instruction& instruction : instructions(function)) {
        const auto* call = dyn_cast<IntrinsicInst>(&instruction);
        const bool syncsWarp =
            call != nullptr && call->getCalledFunction()->getName().ends_with("bar.warp.sync");
        const auto* mask = syncsWarp ? dyn_cast<Constant>(call->getArgOperand(0)) : nullptr;
        kernel.syncsGrid |=
            call != nullptr && call->getCalledFunction()->getName().contains(".sreg.envreg");
        kernel.hasFences |= isa<FenceInst>(instruction);
        kernel.ordersFinely |= kernel.hasFences || scopeOf(instruction) == Scope::Block ||
                               (syncsWarp && (mask == nullptr || !mask->isAllOnesValue()));
    }
}

uint32_t dimensionsRead(const Instruction& instruction) {
    const auto* call = dyn_cast<IntrinsicInst>(&instruction);
    const StringRef name = call != nullptr ? call->getCalledFunction()->getName() : "";
    if (!name.contains(".sreg.tid.") && !name.contains(".sreg.ctaid.")) {
        return 1;
    }
    return name.back() - 'x' + 1;
}

}  // namespace

Program::Program(const Module& loaded, std::span<const std::string> files, Allocations& memory,
                 int gpu)
    : userFiles(files), module(loaded), allocations(memory), device(gpu) {
    hasFences = any_of(module, [](const Function& function) {
        return any_of(instructions(function), IsaPred<FenceInst>);
    });
}

const Kernel* Program::kernel(const std::string& symbol) {
    if (const auto known = kernels.find(symbol); known != kernels.end()) {
        return &known->second;
    }
    const Function* function = module.getFunction(symbol);
    if (function == nullptr || function->isDeclaration()) {
        return nullptr;
    }
    Kernel& kernel = kernels[symbol];
    readSignature(*function, UserFiles(userFiles), kernel);
    const size_t firstSite = sites.size();
    lower(*function, &kernel, *this, routines[function]);
    kernel.function = function;
    kernel.routine = &routines[function];
    findWrites(*function, kernel);
    for (const Function& other : module) {
        if (&other == function ||
            (kernel.routine->makesCalls && other.getCallingConv() != CallingConv::PTX_Kernel)) {
            findOrdering(other, kernel);
        }
    }
    // Races within a library's own code are not reported, so none needs to be searched for.
    kernel.ordersFinely &=
        kernel.routine->makesCalls ||
        std::any_of(sites.begin() + static_cast<ptrdiff_t>(firstSite), sites.end(),
                    [](const Site& site) { return site.place.line != 0; });
    for (const Instruction& instruction : instructions(*function)) {
        kernel.dimensions = std::max(kernel.dimensions, dimensionsRead(instruction));
        for (const Value* operand : instruction.operand_values()) {
            const auto* variable = isa<Constant>(operand)
                                       ? dyn_cast<GlobalVariable>(getUnderlyingObject(operand))
                                       : nullptr;
            if (variable == nullptr || variable->getAddressSpace() != sharedSpace ||
                variable->getName() == StringRef(ptx::reservedShared)) {
                continue;
            }
            const uint32_t index = windows::indexOf(addressOf(*variable));
            if (index == windows::dynamicSharedIndex && !kernel.dynamicShared) {
                kernel.dynamicShared = declarationOf(*variable, UserFiles(userFiles));
            } else if (index != windows::dynamicSharedIndex &&
                       !is_contained(kernel.sharedArrays, index)) {
                kernel.sharedArrays.push_back(index);
                kernel.staticSharedBytes += sharedArrays[index].bytes;
            }
        }
    }
    return &kernel;
}

Allocation* Program::variable(const std::string& symbol) {
    const GlobalVariable* variable = module.getNamedGlobal(symbol);
    return variable == nullptr || variable->isDeclaration()
               ? nullptr
               : allocations.find(addressOf(*variable));
}

bool Program::shareWithHost(const std::string& symbol, void* hostCopy) {
    const GlobalVariable* variable = module.getNamedGlobal(symbol);
    if (variable == nullptr) {
        return false;
    }
    const auto address = reinterpret_cast<uint64_t>(hostCopy);
    const uint64_t bytes = module.getDataLayout().getTypeAllocSize(variable->getValueType());
    if (!variable->hasAttribute(managedAttribute)) {
        placeholders.push_back({address, address + bytes});
        return false;
    }
    addresses[variable] = address;
    if (const Allocation* known = allocations.find(address);
        known == nullptr || known->address != address) {
        initialise(*variable, allocations.adopt(Allocation::Kind::Managed, device, hostCopy, bytes,
                                                Storage::Start::Zeroed));
    }
    return true;
}

bool Program::isPlaceholder(uint64_t address) const {
    return any_of(placeholders,
                  [&](ByteRange range) { return range.start <= address && address < range.end; });
}

void Program::resetVariables() {
    heapInUse = 0;
    for (const auto& [constant, address] : addresses) {
        if (Allocation* allocation = allocations.find(address)) {
            std::memset(allocation->storage.data(), 0, allocation->size);
            allocation->storage.shadow = {};
            allocation->lastWriter.reset();
            initialise(*cast<GlobalVariable>(constant), *allocation);
        }
    }
}

const Routine* Program::routineAt(uint64_t address) {
    if (windows::kindOf(address) != windows::Kind::Code ||
        windows::indexOf(address) >= functions.size()) {
        return nullptr;
    }
    const Function* function = functions[windows::indexOf(address)];
    if (function->isDeclaration()) {
        throw Incomplete(Status::Unsupported, "Device code calls " + demangle(function->getName()) +
                                                  ", which has no definition.");
    }
    const auto [routine, isNew] = routines.try_emplace(function);
    if (isNew) {
        lower(*function, nullptr, *this, routine->second);
    }
    return &routine->second;
}

void Program::initialise(const GlobalVariable& variable, Allocation& allocation) {
    Declaration declaration = declarationOf(variable, UserFiles(userFiles));
    allocation.name = declaration.hidden ? "" : declaration.name;
    allocation.type = std::move(declaration.type);
    allocation.extents = std::move(declaration.extents);
    allocation.made = declaration.place;
    if (variable.hasInitializer()) {
        write(*variable.getInitializer(), allocation.storage.data());
    }
}

uint64_t Program::addressOf(const GlobalVariable& variable) {
    if (const auto known = addresses.find(&variable); known != addresses.end()) {
        return known->second;
    }
    if (variable.getAddressSpace() == sharedSpace) {
        uint32_t index = windows::dynamicSharedIndex;
        if (!variable.isDeclaration()) {
            index = sharedArrays.size();
            sharedArrays.push_back(declarationOf(variable, UserFiles(userFiles)));
        }
        return addresses[&variable] = windows::address(windows::Kind::Shared, index);
    }
    const bool isConstant = variable.isConstant() || variable.getAddressSpace() == constantSpace;
    Allocation& allocation = allocations.add(
        isConstant ? Allocation::Kind::Constant : Allocation::Kind::Variable, device,
        module.getDataLayout().getTypeAllocSize(variable.getValueType()), Storage::Start::Zeroed);
    addresses[&variable] = allocation.address;
    initialise(variable, allocation);
    return allocation.address;
}

uint64_t Program::bitsOf(const Constant& constant) {
    if (constant.isNullValue() || isa<UndefValue>(constant)) {
        return 0;
    }
    if (const auto* integer = dyn_cast<ConstantInt>(&constant)) {
        return integer->getValue().zextOrTrunc(64).getZExtValue();
    }
    if (const auto* real = dyn_cast<ConstantFP>(&constant)) {
        return real->getValue().bitcastToAPInt().zextOrTrunc(64).getZExtValue();
    }
    if (const auto* variable = dyn_cast<GlobalVariable>(&constant)) {
        return addressOf(*variable);
    }
    if (const auto* function = dyn_cast<Function>(&constant)) {
        const auto [known, isNew] = addresses.try_emplace(
            function, windows::address(windows::Kind::Code, functions.size()));
        if (isNew) {
            functions.push_back(function);
        }
        return known->second;
    }
    const auto operand = [&](unsigned place) {
        return bitsOf(*cast<Constant>(constant.getOperand(place)));
    };
    APInt offset(64, 0);
    const unsigned opcode = Operator::getOpcode(&constant);
    const auto mask = maskTrailingOnes<uint64_t>(
        std::min<uint64_t>(module.getDataLayout().getTypeSizeInBits(constant.getType()), 64));
    if (isa<GlobalAlias>(constant) || Instruction::isCast(opcode)) {
        return operand(0) & mask;
    }
    if (opcode == Instruction::Add || opcode == Instruction::Sub) {
        return (operand(0) + (opcode == Instruction::Add ? operand(1) : -operand(1))) & mask;
    }
    if (const auto* element = dyn_cast<GEPOperator>(&constant);
        element != nullptr && element->accumulateConstantOffset(module.getDataLayout(), offset)) {
        return operand(0) + offset.getZExtValue();
    }
    throw Incomplete(Status::Unsupported,
                     "Device code has a constant that warplens cannot work out.");
}

void Program::write(const Constant& constant, uint8_t* bytes) {
    const DataLayout& layout = module.getDataLayout();
    if (constant.isNullValue() || isa<UndefValue>(constant)) {
        return;
    }
    if (const auto* sequence = dyn_cast<ConstantDataSequential>(&constant)) {
        copy(sequence->getRawDataValues(), bytes);
    } else if (isa<ConstantAggregate>(constant)) {
        auto* record = dyn_cast<StructType>(constant.getType());
        for (unsigned place = 0; place < constant.getNumOperands(); ++place) {
            const Constant& part = *constant.getAggregateElement(place);
            write(part, bytes + (record != nullptr
                                     ? layout.getStructLayout(record)->getElementOffset(place)
                                     : place * layout.getTypeAllocSize(part.getType())));
        }
    } else {
        const uint64_t bits = bitsOf(constant);
        std::memcpy(bytes, &bits,
                    std::min<uint64_t>(layout.getTypeStoreSize(constant.getType()), sizeof bits));
    }
}

}  // namespace warplens
