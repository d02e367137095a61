#include "engine/gpu/kernel_plan.h"

#include "engine/emulator/lowering.h"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/Module.h>
#include <llvm/Support/Regex.h>

namespace warplens::gpu {
namespace {

using namespace llvm;

/// Each thread's room for the frames of calls that were not inlined.
constexpr uint32_t callStackBytes = 2048;
constexpr uint32_t warpSyncBits = 13;

class Planner {
public:
    Planner(Program& loaded, const Kernel& launched, KernelPlan& result)
        : program(loaded), kernel(launched), plan(result), config(result.config) {}

    void run() {
        findFunctions();
        for (const Function* function : plan.functions) {
            for (const Instruction& instruction : instructions(function)) {
                survey(instruction);
            }
        }
        layOutShared();
        findSites();
        for (const LocalArray& array : program.localArrays) {
            plan.localExtents.push_back({array.frameOffset, static_cast<uint32_t>(array.bytes)});
        }
        config.localArrays = plan.localExtents.size();
        config.makesCalls = kernel.routine->makesCalls;
        config.stackBytes = kernel.routine->stackBytes + (config.makesCalls ? callStackBytes : 0);
        config.traces = kernel.ordersFinely;
        config.sharedCellShift = std::countr_zero(shared.grain);
        config.sharedPlanes = config.traces ? 0 : shared.planes(false);
    }

private:
    void findFunctions() {
        plan.functions.push_back(kernel.function);
        for (const Function& function : *kernel.function->getParent()) {
            if (kernel.routine->makesCalls && !function.isDeclaration() &&
                function.getCallingConv() != CallingConv::PTX_Kernel) {
                program.routineAt(program.bitsOf(function));
                plan.functions.push_back(&function);
            }
        }
    }

    void survey(const Instruction& instruction) {
        for (const Value* operand : instruction.operand_values()) {
            if (isa<GlobalVariable, ConstantExpr>(operand) && operand->getType()->isPointerTy()) {
                const uint64_t address = program.bitsOf(*cast<Constant>(operand));
                if (windows::kindOf(address) == windows::Kind::Shared) {
                    sharedInUse.insert(windows::indexOf(address));
                }
            }
        }
        const auto* call = dyn_cast<CallInst>(&instruction);
        const StringRef name = call != nullptr && call->getCalledFunction() != nullptr
                                   ? call->getCalledFunction()->getName()
                                   : "";
        plan.prints |= name == "vprintf";
        plan.allocates |= name == "malloc";
        config.hasExchanges |= maskOperand(instruction).has_value();
        if (name.ends_with("bar.warp.sync")) {
            config.warpBits = warpSyncBits;
        }
    }

    void layOutShared() {
        plan.sharedExtents.resize(program.sharedArrays.size());
        for (const uint32_t index : sharedInUse) {
            const auto bytes = static_cast<uint32_t>(program.sharedArrays[index].bytes);
            plan.sharedExtents[index] = {plan.staticSharedBytes, bytes};
            plan.staticSharedBytes += alignTo(bytes, 16);
        }
        plan.sharedExtents[windows::dynamicSharedIndex].offset = plan.staticSharedBytes;
        config.sharedArrays = plan.sharedExtents.size();
        config.hasShared = !sharedInUse.empty();
    }

    void findSites() {
        for (uint32_t number = 0; number < program.sites.size(); ++number) {
            const Site& site = program.sites[number];
            const Instruction& instruction = *site.instruction;
            if (!is_contained(plan.functions, instruction.getFunction())) {
                continue;
            }
            config.firstSite = plan.sites.empty() ? number : config.firstSite;
            plan.siteCount = number - config.firstSite + 1;
            plan.sites[&instruction].push_back(number);
            if (!site.isMissing &&
                isa<LoadInst, StoreInst, AtomicRMWInst, AtomicCmpXchgInst, MemIntrinsic>(
                    instruction)) {
                addAccess(site);
            }
        }
        plan.siteCount = std::max(plan.siteCount, 1U);
        config.siteBits = std::bit_width(plan.siteCount);
    }

    void addAccess(const Site& site) {
        ++plan.accessCount;
        Usage usage{site.kind == AccessKind::Read, site.kind == AccessKind::Write,
                    site.kind == AccessKind::Atomic, site.alignment};
        if (const auto* bulk = dyn_cast<MemIntrinsic>(site.instruction)) {
            const auto* length = dyn_cast<ConstantInt>(bulk->getLength());
            usage.grain = length == nullptr
                              ? 1
                              : 1U << std::countr_zero(length->getZExtValue() | usage.grain);
        }
        SmallVector<const Value*> objects;
        getUnderlyingObjects(checkedAccess(site).root, objects, nullptr, 0);
        for (const Value* object : objects) {
            const auto* parameter = dyn_cast<llvm::Argument>(object);
            if (const auto* constant = dyn_cast<Constant>(object)) {
                const uint64_t address = program.bitsOf(*constant);
                (windows::kindOf(address) == windows::Kind::Shared ? shared
                                                                   : usageOf({object, address}))
                    .add(usage);
            } else if (parameter != nullptr && parameter->getParent() == kernel.function) {
                const uint32_t offset = kernel.parameters[parameter->getArgNo()].offset;
                usageOf(
                    parameter->hasByValAttr()
                        ? KernelPlan::Root{object, windows::address(windows::Kind::Parameter, 0)}
                        : KernelPlan::Root{object, 0, offset})
                    .add(usage);
            } else if (!isa<AllocaInst>(object)) {
                plan.anywhere = plan.anywhere.value_or(Usage());
                plan.anywhere->add(usage);
                shared.add(usage);
            }
        }
    }

    Usage& usageOf(const KernelPlan::Root& root) {
        const auto known = std::ranges::find(plan.roots, root.value, &KernelPlan::Root::value);
        return (known != plan.roots.end() ? *known : plan.roots.emplace_back(root)).usage;
    }

    Program& program;
    const Kernel& kernel;
    KernelPlan& plan;
    Config& config;
    std::set<uint32_t> sharedInUse;
    Usage shared;
};

}  // namespace

void Usage::add(const Usage& other) {
    *this = {reads || other.reads, writes || other.writes, updates || other.updates,
             std::min(grain, other.grain)};
}

uint32_t Usage::planes(bool all) const {
    return (writes ? 1U << Writer : 0) |
           (reads && (all || changes()) ? 1U << HighReader | 1U << LowReader : 0) |
           (updates && (all || reads || writes) ? 1U << HighUpdater | 1U << LowUpdater : 0);
}

KernelPlan::KernelPlan(Program& program, const Kernel& kernel) {
    Planner(program, kernel, *this).run();
}

uint64_t KernelPlan::Root::addressWith(std::span<const uint8_t> arguments) const {
    uint64_t pointer = address;
    if (argument) {
        std::memcpy(&pointer, &arguments[*argument], sizeof pointer);
    }
    return pointer;
}

std::map<Allocation*, Usage> KernelPlan::reach(Allocations& allocations,
                                               std::span<const uint8_t> arguments) const {
    std::map<Allocation*, Usage> reached;
    for (const Root& root : roots) {
        if (Allocation* allocation = allocations.find(root.addressWith(arguments))) {
            reached[allocation].add(root.usage);
        }
    }
    if (anywhere) {
        for (auto& [address, allocation] : allocations) {
            reached[&allocation].add(allocation.kind == Allocation::Kind::Constant
                                         ? Usage{true, false, false, anywhere->grain}
                                         : *anywhere);
        }
    }
    std::erase_if(reached, [](const auto& entry) { return entry.first->freed.has_value(); });
    return reached;
}

int KernelPlan::slotOf(const Value* root) const {
    const auto slot = std::ranges::find(roots, root, &Root::value) - roots.begin();
    return std::cmp_less(slot, std::min<size_t>(roots.size(), mostSlots)) ? static_cast<int>(slot)
                                                                          : -1;
}

std::optional<unsigned> maskOperand(const Instruction& instruction) {
    static const Regex warpCall(R"(^llvm\.nvvm\.(shfl|vote|match|redux|bar\.warp)\.(.*\.)?sync)");
    const auto* call = dyn_cast<IntrinsicInst>(&instruction);
    if (call == nullptr || !warpCall.match(call->getCalledFunction()->getName())) {
        return std::nullopt;
    }
    return call->getCalledFunction()->getName().contains("redux") ? 1 : 0;
}

}  // namespace warplens::gpu
