#include "engine/gpu/unchecked_kernel.h"

#include "engine/gpu/ptx.h"
#include "engine/passes/markers.h"

#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/Module.h>
#include <llvm/Transforms/IPO/Internalize.h>

namespace warplens::gpu {
namespace {

using namespace llvm;

/// Around each array, so that a small overrun goes unnoticed, as it does in a real program.
constexpr uint64_t paddingBytes = 2 << 20;

/// The variables that the host may have set, under the names that they get.
std::map<std::string, const GlobalVariable*> changingVariables(const KernelPlan& plan) {
    std::map<std::string, const GlobalVariable*> variables;
    for (const GlobalVariable& variable : plan.functions.front()->getParent()->globals()) {
        constexpr unsigned sharedSpace = 3;
        const bool isFixed = variable.isConstant() && !variable.isExternallyInitialized();
        if (variable.getAddressSpace() != sharedSpace && !variable.isDeclaration() && !isFixed &&
            !variable.getName().starts_with("llvm.")) {
            variables["variable" + std::to_string(variables.size())] = &variable;
        }
    }
    return variables;
}

void unshield(Instruction& instruction) {
    if (auto* load = dyn_cast<LoadInst>(&instruction)) {
        load->setVolatile(false);
    } else if (auto* store = dyn_cast<StoreInst>(&instruction)) {
        store->setVolatile(false);
    } else if (auto* bulk = dyn_cast<MemIntrinsic>(&instruction)) {
        bulk->setVolatile(ConstantInt::getFalse(bulk->getContext()));
    }
}

}  // namespace

std::string uncheckedPtx(const KernelPlan& plan, bool optimises, int architecture) {
    ValueToValueMapTy copies;
    const std::unique_ptr<Module> module = cloneKernel(plan, copies);
    for (Function& function : *module) {
        for (Instruction& instruction : make_early_inc_range(instructions(function))) {
            auto* call = dyn_cast<CallInst>(&instruction);
            const StringRef name = call != nullptr && call->getCalledFunction() != nullptr
                                       ? call->getCalledFunction()->getName()
                                       : "";
            // What it prints has been seen once already.
            if (name.starts_with("warplens.") || name == "vprintf") {
                if (!call->use_empty()) {
                    call->replaceAllUsesWith(name == "vprintf"
                                                 ? Constant::getNullValue(call->getType())
                                                 : call->getArgOperand(0));
                }
                call->eraseFromParent();
            } else if (optimises && !instruction.hasMetadata(markers::declaredVolatile)) {
                unshield(instruction);
            }
        }
    }
    SmallPtrSet<const Value*, 8> kept{copies[plan.functions.front()]};
    copies[plan.functions.front()]->setName(entryName);
    for (const auto& [name, original] : changingVariables(plan)) {
        auto* variable = cast<GlobalVariable>(copies[original]);
        variable->setName(name);
        variable->setLinkage(GlobalValue::ExternalLinkage);
        variable->setSection("");
        variable->setExternallyInitialized(true);
        kept.insert(variable);
    }
    internalizeModule(*module, [&](const GlobalValue& value) { return kept.contains(&value); });
    return emitPtx(*module, architecture, optimises ? "default<O3>" : "globaldce", optimises);
}

UncheckedKernel::UncheckedKernel(const LaunchPlan& launch, const KernelPlan& plan,
                                 const Snapshot& before, bool optimises, int architecture)
    : loaded(uncheckedPtx(plan, optimises, architecture), optimises, 0),
      isCooperative(launch.isCooperative), start(before),
      arguments(launch.arguments.begin(), launch.arguments.end()) {
    std::map<uint64_t, uint64_t> variables;
    for (const auto& [name, variable] : changingVariables(plan)) {
        variables[launch.program.bitsOf(*variable)] = loaded.addressOf(name);
    }
    for (const auto& [allocation, bytes] : before) {
        uint64_t& place = variables[allocation->address];
        if (place == 0) {
            const uint64_t room = allocation->size + 2 * paddingBytes;
            clear(buffers.emplace_back().reserve(room), room);
            place = buffers.back().address() + paddingBytes + allocation->address % 256;
        }
        places[allocation->address] = {allocation, place};
    }
    if (plan.anywhere) {
        for (auto& [allocation, bytes] : start) {
            translate(bytes);
        }
    }
    translate(arguments);
    for (const Parameter& parameter : launch.kernel.parameters) {
        parameters.push_back(&arguments[parameter.offset]);
    }
    for (CUevent& event : events) {
        WARPLENS_DRIVER(cuEventCreate)(&event, 0);
    }
}

void UncheckedKernel::translate(std::span<uint8_t> bytes) const {
    for (uint64_t word = 0; bytes.size() >= sizeof word; bytes = bytes.subspan(sizeof word)) {
        std::memcpy(&word, bytes.data(), sizeof word);
        if (auto place = places.upper_bound(word); place != places.begin()) {
            const auto [allocation, real] = (--place)->second;
            if (word - allocation->address <= allocation->size) {
                word += real - allocation->address;
                std::memcpy(bytes.data(), &word, sizeof word);
            }
        }
    }
}

double UncheckedKernel::run(const Shape& shape) {
    for (const auto& [allocation, bytes] : start) {
        upload(places.at(allocation->address).second, bytes.data(), bytes.size());
    }
    WARPLENS_DRIVER(cuEventRecord)(events[0], nullptr);
    loaded.launch(shape, isCooperative, parameters.data());
    WARPLENS_DRIVER(cuEventRecord)(events[1], nullptr);
    awaitGpu([] {});
    float milliseconds = 0;
    using Elapsed = DriverCall<decltype(cuEventElapsedTime)>;
    // Its first version, which older drivers have too.
    Elapsed{"cuEventElapsedTime"}(&milliseconds, events[0], events[1]);
    return milliseconds;
}

std::vector<uint8_t> UncheckedKernel::bytesOf(const Allocation& allocation) const {
    return downloadAll<uint8_t>(places.at(allocation.address).second, allocation.size);
}

}  // namespace warplens::gpu
