#include "engine/gpu/ptx.h"

#include "engine/model/incomplete.h"
#include "engine/passes/markers.h"
#include "engine/passes/pipeline.h"

#include <llvm/IR/Constants.h>
#include <llvm/IR/DebugInfo.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/LegacyPassManager.h>
#include <llvm/IR/Module.h>
#include <llvm/IR/Operator.h>
#include <llvm/IR/Verifier.h>
#include <llvm/MC/TargetRegistry.h>
#include <llvm/Support/TargetSelect.h>
#include <llvm/Target/TargetMachine.h>
#include <llvm/Transforms/Utils/Cloning.h>

namespace warplens::gpu {

using namespace llvm;

namespace {

/// As nvcc has CUDA's atomics: they order nothing else, and hold within the GPU.
void relaxAtomic(Instruction& atomic) {
    if (getAtomicSyncScopeID(&atomic) == SyncScope::System) {
        setAtomicSyncScopeID(&atomic, atomic.getContext().getOrInsertSyncScopeID("device"));
    }
    if (auto* update = dyn_cast<AtomicRMWInst>(&atomic)) {
        update->setOrdering(AtomicOrdering::Monotonic);
    } else if (auto* exchange = dyn_cast<AtomicCmpXchgInst>(&atomic)) {
        exchange->setSuccessOrdering(AtomicOrdering::Monotonic);
        exchange->setFailureOrdering(AtomicOrdering::Monotonic);
    }
}

}  // namespace

std::unique_ptr<Module> cloneKernel(const KernelPlan& plan, ValueToValueMapTy& copies) {
    std::unique_ptr<Module> module =
        CloneModule(*plan.functions.front()->getParent(), copies, [&](const GlobalValue* value) {
            return !isa<Function>(value) || is_contained(plan.functions, value);
        });
    StripDebugInfo(*module);
    for (const char* list : {"llvm.used", "llvm.compiler.used", "llvm.global_ctors"}) {
        if (GlobalVariable* variable = module->getNamedGlobal(list)) {
            variable->eraseFromParent();
        }
    }
    // A table of functions may name some that this kernel cannot call.
    for (const Function& original : *plan.functions.front()->getParent()) {
        if (!is_contained(plan.functions, &original)) {
            copies[&original]->replaceUsesWithIf(
                Constant::getNullValue(original.getType()),
                [](const Use& use) { return isa<Constant>(use.getUser()); });
        }
    }
    for (GlobalObject& object : module->global_objects()) {
        object.setComdat(nullptr);
    }
    for (Function& function : *module) {
        for (Instruction& instruction : instructions(function)) {
            instruction.setMetadata(markers::variable, nullptr);
            // All that nvcc would fuse has been fused.
            if (isa<FPMathOperator>(instruction)) {
                instruction.setHasAllowContract(false);
            }
            if (instruction.isAtomic()) {
                relaxAtomic(instruction);
            }
        }
    }
    return module;
}

std::string emitPtx(Module& module, int architecture, const char* passes, bool optimises) {
    LLVMInitializeNVPTXTargetInfo();
    LLVMInitializeNVPTXTarget();
    LLVMInitializeNVPTXTargetMC();
    LLVMInitializeNVPTXAsmPrinter();
    std::string problem;
    raw_string_ostream problems(problem);
    const Target* nvptx = TargetRegistry::lookupTarget(module.getTargetTriple(), problem);
    if (nvptx == nullptr || verifyModule(module, &problems)) {
        throw Incomplete(Status::Unsupported,
                         "This kernel cannot be prepared for a GPU: " + problem);
    }
    // The oldest PTX that will do, since a driver refuses any that is newer than itself.
    const std::unique_ptr<TargetMachine> target(nvptx->createTargetMachine(
        module.getTargetTriple(), "sm_" + std::to_string(architecture),
        architecture <= 90 ? "+ptx78" : "+ptx88", {}, std::nullopt, std::nullopt,
        optimises ? CodeGenOptLevel::Default : CodeGenOptLevel::None));
    for (Function& function : module) {
        function.removeFnAttr("target-cpu");
        function.removeFnAttr("target-features");
    }
    runPipeline(module, passes, target.get());

    SmallString<0> text;
    raw_svector_ostream stream(text);
    legacy::PassManager backEnd;
    target->addPassesToEmitFile(backEnd, stream, nullptr, CodeGenFileType::AssemblyFile);
    backEnd.run(module);
    return text.str().str();
}

}  // namespace warplens::gpu
