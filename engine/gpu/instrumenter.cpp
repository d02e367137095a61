#include "engine/gpu/instrumenter.h"

#include "engine/emulator/lowering.h"
#include "engine/frontend/toolkit.h"
#include "engine/gpu/driver.h"
#include "engine/gpu/ptx.h"
#include "engine/model/incomplete.h"
#include "engine/passes/markers.h"
#include "engine/passes/pipeline.h"

#include <llvm/IR/InlineAsm.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/Module.h>
#include <llvm/IRReader/IRReader.h>
#include <llvm/Linker/Linker.h>
#include <llvm/Support/SourceMgr.h>
#include <llvm/Transforms/IPO/Internalize.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>

namespace warplens::gpu {
namespace {

using namespace llvm;

/// More than a Thread needs.
constexpr uint64_t threadBytes = 128;

/// The probes' own code comes first, so that what this kernel does not need is never inlined.
constexpr const char* tidyingPasses =
    "function(instcombine<no-verify-fixpoint>,simplifycfg),globaldce,always-inline,globaldce,"
    "function(sroa,instcombine<no-verify-fixpoint>,simplifycfg,sccp,early-cse,simplifycfg),default<"
    "O2>";

void define(Module& module, StringRef name, const void* bytes, size_t count) {
    GlobalVariable* declared = module.getNamedGlobal(name);
    if (declared == nullptr) {
        return;
    }
    Constant* contents = ConstantDataArray::get(
        module.getContext(), ArrayRef(static_cast<const uint8_t*>(bytes), count));
    declared->replaceInitializer(contents);
    declared->setConstant(true);
}

}  // namespace

std::string checkedPtx(Program& program, const Kernel& kernel, const KernelPlan& plan,
                       const Config& config, int architecture) {
    return Instrumenter(program, kernel, plan, config).run(architecture);
}

Instrumenter::Instrumenter(Program& loaded, const Kernel& launched, const KernelPlan& planned,
                           const Config& chosen)
    : program(loaded), kernel(launched), plan(planned), config(chosen),
      module(cloneKernel(planned, copies)), builder(module->getContext()) {}

std::string Instrumenter::run(int architecture) {
    for (GlobalValue& value : module->global_values()) {
        // The program's own names must not meet the probes'.
        if (!value.isDeclaration() || isa<GlobalVariable>(value)) {
            value.setName("own_" + value.getName());
        }
    }
    for (GlobalVariable& variable : module->globals()) {
        variable.setExternallyInitialized(false);
    }
    linkProbes();
    for (const Function* function : plan.functions) {
        replaceConstants(*function);
    }
    for (const Function* function : plan.functions) {
        instrument(*function);
    }

    // The arguments come through constant memory, so the kernel has no parameters left.
    auto* body = cast<Function>(copies[kernel.function]);
    Function* entry = Function::Create(FunctionType::get(builder.getVoidTy(), false),
                                       GlobalValue::ExternalLinkage, entryName, *module);
    entry->setCallingConv(CallingConv::PTX_Kernel);
    entry->splice(entry->end(), body);
    body->deleteBody();
    internalizeModule(*module, [&](const GlobalValue& value) {
        return &value == entry || value.getName() == "launchState";
    });
    for (Function& function : *module) {
        if (function.getName().starts_with("probe")) {
            function.removeFnAttr(Attribute::NoInline);
            function.addFnAttr(Attribute::AlwaysInline);
        }
        if (!function.isDeclaration()) {
            function.removeFnAttr("target-cpu");
            function.removeFnAttr("target-features");
            function.setConvergent();
        }
    }
    return emitPtx(*module, architecture, tidyingPasses);
}

void Instrumenter::linkProbes() {
    for (const char* name : {"control_probes.bc", "memory_probes.bc"}) {
        SMDiagnostic problem;
        std::unique_ptr<Module> probes =
            parseIRFile((dataFolder() / name).string(), problem, module->getContext());
        if (probes == nullptr) {
            throw Incomplete(Status::Unsupported,
                             "warplens cannot read its own " + std::string(name) + ".");
        }
        probes->setTargetTriple(module->getTargetTriple());
        probes->setDataLayout(module->getDataLayout());
        if (NamedMDNode* flags = probes->getModuleFlagsMetadata()) {
            flags->eraseFromParent();
        }
        Linker::linkModules(*module, std::move(probes));
    }
    define(*module, "config", &config, sizeof config);
    define(*module, "sharedExtents", plan.sharedExtents.data(),
           plan.sharedExtents.size() * sizeof(Extent));
    define(*module, "localExtents", plan.localExtents.data(),
           plan.localExtents.size() * sizeof(Extent));
    GlobalVariable* state = module->getNamedGlobal("launchState");
    state->setInitializer(Constant::getNullValue(state->getValueType()));
    state->setExternallyInitialized(true);
}

/// Variables and functions get the addresses that they have on the emulator.
void Instrumenter::replaceConstants(const Function& original) {
    for (const Instruction& instruction : instructions(original)) {
        for (const Use& use : instruction.operands()) {
            const auto* call = dyn_cast<CallInst>(&instruction);
            if (isa<GlobalValue, ConstantExpr>(use) && (call == nullptr || !call->isCallee(&use))) {
                cast<Instruction>(copies[&instruction])
                    ->setOperand(
                        use.getOperandNo(),
                        convert(number(program.bitsOf(*cast<Constant>(use))), use->getType()));
            }
        }
    }
}

void Instrumenter::startKernel(Function& function) {
    const auto room = [&](uint64_t bytes) {
        AllocaInst* variable = builder.CreateAlloca(ArrayType::get(builder.getInt8Ty(), bytes));
        variable->setAlignment(Align(16));
        return variable;
    };
    thread = room(threadBytes);
    stackBase = number(0);
    probe("probeStart", {thread, room(uint64_t{2} * config.stackBytes), number(frameBytes)});
    for (llvm::Argument& parameter : function.args()) {
        const uint32_t offset = kernel.parameters[parameter.getArgNo()].offset;
        parameter.replaceAllUsesWith(
            parameter.hasByValAttr()
                ? convert(number(windows::address(windows::Kind::Parameter, 0) + offset),
                          parameter.getType())
                : builder.CreateLoad(parameter.getType(),
                                     probe("probeArgument", {number(offset)})));
    }
}

void Instrumenter::instrument(const Function& original) {
    auto& function = cast<Function>(*copies[&original]);
    const bool isKernel = &original == kernel.function;
    builder.SetInsertPoint(&function.front().front());
    frameBytes =
        (isKernel ? kernel.routine : program.routineAt(program.bitsOf(original)))->stackBytes;
    if (isKernel) {
        startKernel(function);
    } else {
        // Pointers are only numbers now, and say nothing of what is behind them.
        function.setAttributes({});
        function.addFnAttr(Attribute::NoInline);
        thread = probe("probeThread", {});
        stackBase = probe("probeEnter", {thread, number(frameBytes)});
    }
    SmallVector<std::pair<const Instruction*, Instruction*>> all;
    for (const Instruction& instruction : instructions(original)) {
        all.emplace_back(&instruction, cast<Instruction>(copies[&instruction]));
    }
    SmallVector<Instruction*> replaced;
    for (const auto& [source, instruction] : all) {
        if (!isa<PHINode>(instruction)) {
            builder.SetInsertPoint(instruction);
            if (instrument(*source, *instruction)) {
                replaced.push_back(instruction);
            }
        }
    }
    for (Instruction* instruction : reverse(replaced)) {
        instruction->replaceAllUsesWith(PoisonValue::get(instruction->getType()));
        instruction->eraseFromParent();
    }
}

bool Instrumenter::instrument(const Instruction& original, Instruction& instruction) {
    const SmallVector<uint32_t, 1> sites = plan.sites.lookup(&original);
    const uint32_t site = sites.empty() ? config.firstSite : sites.back();
    if (!sites.empty() && program.sites[site].isMissing) {
        require(builder.getFalse(), What::Unsupported, site);
        return !instruction.isTerminator();
    }
    if (isa<LoadInst, StoreInst, AtomicRMWInst, AtomicCmpXchgInst, MemIntrinsic>(instruction)) {
        return instrumentAccess(instruction, sites.data());
    }
    if (auto* call = dyn_cast<CallInst>(&instruction)) {
        return instrumentCall(original, *call, site);
    }
    if (auto* variable = dyn_cast<AllocaInst>(&instruction)) {
        instrumentLocal(original, *variable);
        return true;
    }
    if (isa<AddrSpaceCastInst>(instruction)) {
        instruction.replaceAllUsesWith(convert(instruction.getOperand(0), instruction.getType()));
        return true;
    }
    if (isa<FenceInst>(instruction)) {
        probe("probeFence", {thread, number(static_cast<uint64_t>(scopeOf(original)))});
    } else if (isa<UnreachableInst>(instruction)) {
        require(builder.getFalse(), What::Assertion, site);
    } else if (isa<ReturnInst>(instruction) && original.getFunction() == kernel.function) {
        probe("probeEnd", {thread});
    } else if (isa<ReturnInst>(instruction)) {
        probe("probeLeave", {thread, number(frameBytes)});
    } else if (isa<BranchInst>(instruction) && !sites.empty()) {
        probe("probeRound", {thread, number(site)});
    }
    return false;
}

bool Instrumenter::instrumentCall(const Instruction& original, CallInst& call, uint32_t site) {
    const Function* callee = cast<CallInst>(original).getCalledFunction();
    if (call.isInlineAsm()) {
        return false;
    }
    if (callee == nullptr || !callee->isDeclaration()) {
        call.setAttributes({});
        if (callee == nullptr) {
            dispatch(call, site);
        }
        return callee == nullptr;
    }
    const StringRef name = callee->getName();
    Value* first = call.arg_empty() ? nullptr : call.getArgOperand(0);
    Value* result = nullptr;
    if (const std::optional<unsigned> mask = maskOperand(call)) {
        return instrumentExchange(call, *mask, site);
    }
    if (name.starts_with("llvm.nvvm.barrier.cta.")) {
        instrumentBarrier(call, site);
    } else if (name == StringRef(markers::checked)) {
        // The accesses still read their operands from it.
        return true;
    } else if (name.starts_with(markers::divisor)) {
        probe("probeExpect", {builder.CreateIsNotNull(first),
                              number(static_cast<int>(What::DivisionByZero)), number(site)});
        // LLVM would take a division by zero for code that is never reached.
        const bool isWide = first->getType()->isIntegerTy(64);
        Type* held = isWide ? builder.getInt64Ty() : builder.getInt32Ty();
        result = builder.CreateCall(InlineAsm::get(FunctionType::get(held, held, false),
                                                   isWide ? "mov.b64 $0, $1;" : "mov.b32 $0, $1;",
                                                   isWide ? "=l,l" : "=r,r", false),
                                    convert(first, held));
    } else if (name == StringRef(markers::used)) {
        probe("probeExpect", {plan.sites.contains(&original) ? first : builder.getTrue(),
                              number(static_cast<int>(What::UnsetRead)), number(site)});
    } else if (name == StringRef(markers::assigned)) {
        if (plan.sites.contains(&original)) {
            probe("probeAssigned", {thread, number(site), first});
        }
    } else if (name == StringRef(markers::progress)) {
        require(first, What::NoProgress, site);
    } else if (name == "vprintf") {
        probe("probePrint", {thread, first, call.getArgOperand(1)});
        result = number(0);
    } else if (name == "malloc") {
        result = probe("probeAllocate", {number(site), first});
    } else if (name == "__assertfail" || name == "llvm.trap" || name == "__cxa_pure_virtual") {
        require(builder.getFalse(), What::Assertion, site, first);
    } else if (name.starts_with("llvm.lifetime.start")) {
        probe("probeForget", {thread, first});
    } else if (name.starts_with("llvm.nvvm.isspacep.")) {
        const auto space = StringSwitch<windows::Kind>(name.rsplit('.').second)
                               .Case("shared", windows::Kind::Shared)
                               .Case("local", windows::Kind::Local)
                               .Default(windows::Kind::Global);
        result = builder.CreateICmpEQ(builder.CreateLShr(convert(first, builder.getInt64Ty()), 56),
                                      number(static_cast<uint64_t>(space)));
    } else if (name != "free" && !name.starts_with("llvm.lifetime.") && name != "llvm.assume") {
        return false;
    }
    if (result != nullptr) {
        call.replaceAllUsesWith(convert(result, call.getType()));
    }
    return true;
}

void Instrumenter::instrumentBarrier(CallInst& call, uint32_t site) {
    const StringRef name = call.getCalledFunction()->getName();
    Value* present = probe("probeBarrier", {thread, number(site)});
    if (call.getType()->isVoidTy()) {
        return;
    }
    Value* votes = probe("probeVote", {call.getArgOperand(call.arg_size() - 1)});
    if (name.contains(".and.")) {
        votes = builder.CreateICmpEQ(votes, present);
    } else if (name.contains(".or.")) {
        votes = builder.CreateIsNotNull(votes);
    }
    call.replaceAllUsesWith(votes);
}

bool Instrumenter::instrumentExchange(CallInst& call, unsigned mask, uint32_t site) {
    Value* hasWaited =
        IRBuilder<>(&call.getFunction()->front().front()).CreateAlloca(builder.getInt8Ty());
    Value* lanes =
        probe("probeExchange", {thread, number(site), call.getArgOperand(mask), hasWaited});
    const bool onlySyncs = call.getType()->isVoidTy();
    if (onlySyncs) {
        probe("probeSyncWarp", {thread, number(site), lanes});
    }
    call.setArgOperand(mask, lanes);
    builder.SetInsertPoint(call.getNextNode());
    probe("probeAfterExchange", {thread, hasWaited});
    return onlySyncs;
}

/// A call through a pointer becomes a choice among the functions of its type.
void Instrumenter::dispatch(CallInst& call, uint32_t site) {
    Value* target = convert(call.getCalledOperand(), builder.getInt64Ty());
    Value* result = call.getType()->isVoidTy() ? nullptr : PoisonValue::get(call.getType());
    Value* isKnown = builder.getFalse();
    for (const Function* candidate : drop_begin(plan.functions)) {
        if (candidate->getFunctionType() != call.getFunctionType()) {
            continue;
        }
        Value* matches = builder.CreateICmpEQ(target, number(program.bitsOf(*candidate)));
        isKnown = builder.CreateOr(isKnown, matches);
        BasicBlock* before = call.getParent();
        builder.SetInsertPoint(SplitBlockAndInsertIfThen(matches, &call, false));
        CallInst* direct =
            builder.CreateCall(cast<Function>(copies[candidate]), SmallVector<Value*>(call.args()));
        builder.SetInsertPoint(&call);
        if (result != nullptr) {
            PHINode* merged = builder.CreatePHI(call.getType(), 2);
            merged->addIncoming(result, before);
            merged->addIncoming(direct, direct->getParent());
            result = merged;
        }
    }
    require(isKnown, What::Refused, site, target);
    if (result != nullptr) {
        call.replaceAllUsesWith(result);
    }
}

Value* Instrumenter::convert(Value* value, Type* type) {
    if (value->getType() == type) {
        return value;
    }
    const DataLayout& layout = module->getDataLayout();
    const auto integerFor = [&](Type* other) {
        return builder.getIntNTy(layout.getTypeSizeInBits(other));
    };
    Value* bits = builder.CreateBitOrPointerCast(value, integerFor(value->getType()));
    return builder.CreateBitOrPointerCast(builder.CreateZExtOrTrunc(bits, integerFor(type)), type);
}

Value* Instrumenter::probe(StringRef name, const Values& arguments) {
    Function* callee = module->getFunction(name);
    Values converted;
    for (const auto [argument, type] : zip_equal(arguments, callee->getFunctionType()->params())) {
        converted.push_back(convert(argument, type));
    }
    return builder.CreateCall(callee, converted);
}

void Instrumenter::require(Value* condition, What what, uint32_t site, Value* address) {
    probe("probeRequire", {condition, number(static_cast<uint64_t>(what)), number(site),
                           address != nullptr ? address : number(0)});
}

}  // namespace warplens::gpu
