#include "engine/passes/host_place.h"
#include "engine/passes/markers.h"
#include "engine/passes/pipeline.h"
#include "engine/passes/prepare.h"
#include "engine/passes/user_files.h"

#include <llvm/Analysis/CFG.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/Demangle/Demangle.h>
#include <llvm/ExecutionEngine/Orc/CompileUtils.h>
#include <llvm/ExecutionEngine/Orc/ExecutionUtils.h>
#include <llvm/ExecutionEngine/Orc/JITTargetMachineBuilder.h>
#include <llvm/IR/DebugInfo.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/Support/Regex.h>
#include <llvm/Support/TargetSelect.h>
#include <llvm/Transforms/IPO/Internalize.h>

#include <bit>
#include <map>

namespace warplens {
namespace {

using namespace llvm;

void gatherConstructors(Module& module) {
    IRBuilder<> builder(module.getContext());
    Function* all = Function::Create(FunctionType::get(builder.getVoidTy(), false),
                                     GlobalValue::ExternalLinkage, markers::constructors, module);
    builder.SetInsertPoint(BasicBlock::Create(module.getContext(), "", all));
    std::multimap<unsigned, Function*> constructors;
    for (const auto& constructor : orc::getConstructors(module)) {
        // Kernels and symbols are registered before any of the program's own code runs.
        const bool registers = constructor.Func->getName().starts_with("__cuda_module_ctor");
        constructors.emplace(registers ? 0 : constructor.Priority, constructor.Func);
    }
    for (const auto& [priority, constructor] : constructors) {
        builder.CreateCall(constructor->getFunctionType(), constructor,
                           SmallVector<Value*>(constructor->arg_size(),
                                               ConstantPointerNull::get(builder.getPtrTy())));
    }
    builder.CreateRetVoid();
    if (GlobalVariable* list = module.getNamedGlobal("llvm.global_ctors")) {
        list->eraseFromParent();
    }
}

/// Whether the runtime, or a crash, may need to know where this instruction stands.
bool needsPlace(const Instruction& instruction) {
    if (const Value* pointer = getLoadStorePointerOperand(&instruction)) {
        return !isa<AllocaInst, GlobalVariable>(pointer->stripInBoundsConstantOffsets());
    }
    return instruction.isIntDivRem() || isa<MemIntrinsic>(instruction) ||
           (isa<CallBase>(instruction) && !isa<IntrinsicInst>(instruction));
}

/// Keeping it in a variable that nothing reads does not count.
bool usesResult(const Instruction& instruction) {
    return any_of(instruction.users(), [](const User* user) {
        const auto* store = dyn_cast<StoreInst>(user);
        const Value* variable = store != nullptr ? store->getPointerOperand() : nullptr;
        return !isa_and_present<AllocaInst>(variable) ||
               !all_of(variable->users(), IsaPred<StoreInst, LifetimeIntrinsic>);
    });
}

/// The variable that a call like cudaMalloc(&d_a, ...) fills, or nothing.
std::string allocatedVariable(const Instruction& instruction) {
    const auto* call = dyn_cast<CallBase>(&instruction);
    const Function* callee = call != nullptr ? call->getCalledFunction() : nullptr;
    if (callee == nullptr || call->arg_empty() ||
        !(callee->getName().contains("cudaMalloc") ||
          callee->getName().contains("cudaHostAlloc"))) {
        return {};
    }
    const Value* target = call->getArgOperand(0);
    if (isa<GlobalVariable>(target)) {
        return demangle(target->getName());
    }
    return isa<AllocaInst>(target) ? target->getName().split('.').first.str() : std::string();
}

void trackPlace(Function& function, const UserFiles& userFiles) {
    Module& module = *function.getParent();
    IRBuilder<> builder(&*function.getEntryBlock().getFirstNonPHIOrDbgOrAlloca());
    Value* word = nullptr;
    for (Instruction* instruction : to_vector(make_pointer_range(instructions(function)))) {
        const DILocation* location = instruction->getDebugLoc();
        if (location == nullptr || location->getLine() == 0 || !needsPlace(*instruction)) {
            continue;
        }
        const int file = userFiles.indexOf(location->getFilename());
        if (file < 0) {
            continue;
        }
        if (word == nullptr) {
            FunctionCallee hook =
                module.getOrInsertFunction(markers::placeHook, builder.getPtrTy());
            cast<Function>(hook.getCallee())->setDoesNotAccessMemory();
            cast<Function>(hook.getCallee())->setDoesNotThrow();
            word = builder.CreateCall(hook);
        }
        builder.SetInsertPoint(instruction);
        const HostPlace place{location->getLine(), static_cast<uint16_t>(location->getColumn()),
                              static_cast<uint16_t>(file),
                              static_cast<uint16_t>(usesResult(*instruction))};
        builder.CreateStore(builder.getInt64(std::bit_cast<uint64_t>(place)), word, true);
        if (const std::string name = allocatedVariable(*instruction); !name.empty()) {
            builder.CreateCall(module.getOrInsertFunction(markers::nameHook, builder.getVoidTy(),
                                                          builder.getPtrTy()),
                               builder.CreateGlobalString(name));
        }
    }
}

/// Gives a function of CUDA or its libraries a body that ends the run, should it be reached.
void refuseWhenCalled(Function& function) {
    IRBuilder<> builder(BasicBlock::Create(function.getContext(), "", &function));
    builder.CreateCall(function.getParent()->getOrInsertFunction(
                           markers::unsupportedHook, builder.getVoidTy(), builder.getPtrTy()),
                       builder.CreateGlobalString(demangle(function.getName())));
    builder.CreateUnreachable();
    function.setSubprogram(nullptr);
}

void reportUndefined(const GlobalValue& symbol, const UserFiles& userFiles,
                     Translation& translation) {
    Place place;
    for (const User* user : symbol.users()) {
        if (const auto* use = dyn_cast<Instruction>(user)) {
            place = std::max(place, userFiles.placeOf(use->getDebugLoc()));
        }
    }
    translation.status = Status::CompileError;
    Finding& finding = translation.findings.emplace_back();
    finding.kind = "compile-error";
    finding.severity = Severity::Error;
    finding.file = place.file;
    finding.line = place.line;
    finding.column = place.column;
    finding.message = demangle(symbol.getName()) + " is declared, but defined nowhere";
    finding.explanation = "Its definition may be in another file, or have other parameters.";
}

bool hasLoop(const Function& function) {
    SmallVector<std::pair<const BasicBlock*, const BasicBlock*>> backEdges;
    FindFunctionBackedges(function, backEdges);
    return !backEdges.empty();
}

}  // namespace

void prepareHost(Module& module, Translation& translation,
                 const std::function<bool(const std::string&)>& isProvided) {
    const UserFiles userFiles(translation.userFiles);
    gatherConstructors(module);
    internalizeModule(module, [](const GlobalValue& value) {
        return value.getName() == "main" || value.getName() == StringRef(markers::constructors);
    });
    runPipeline(module, "globaldce");

    const Regex ofCuda("^(_Z[0-9]+|__)?(cu[A-Z]|cuda|cublas|cufft|curand|cusparse|cusolver|cudnn|"
                       "nccl|nvml|nvrtc|nvtx)");
    for (GlobalValue* symbol : to_vector(make_pointer_range(module.global_values()))) {
        auto* function = dyn_cast<Function>(symbol);
        if (!symbol->isDeclaration() || symbol->hasExternalWeakLinkage() ||
            symbol->getName().starts_with("llvm.") || isProvided(symbol->getName().str())) {
            continue;
        }
        if (function != nullptr && ofCuda.match(symbol->getName())) {
            refuseWhenCalled(*function);
        } else {
            reportUndefined(*symbol, userFiles, translation);
        }
    }
    if (translation.status != Status::Running) {
        return;
    }

    bool loops = false;
    for (Function& function : module) {
        const DISubprogram* source = function.getSubprogram();
        // A kernel's stub stands at the kernel, but its place is the launch that calls it.
        if (source != nullptr && !function.isDeclaration() &&
            !function.getName().contains("__device_stub__") &&
            userFiles.contains(source->getFilename())) {
            trackPlace(function, userFiles);
            loops = loops || hasLoop(function);
        }
    }
    StripDebugInfo(module);

    InitializeNativeTarget();
    InitializeNativeTargetAsmPrinter();
    InitializeNativeTargetAsmParser();
    orc::JITTargetMachineBuilder builder(module.getTargetTriple());
    builder.setRelocationModel(Reloc::PIC_).setCodeModel(CodeModel::Small);
    builder.setCodeGenOptLevel(CodeGenOptLevel::None);
    const auto target = cantFail(builder.createTargetMachine());
    if (loops) {
        runPipeline(module, "cgscc(inline,function(sroa,early-cse,simplifycfg)),globaldce",
                    target.get());
    }
    const auto object = cantFail(orc::SimpleCompiler(*target)(module));
    translation.code.assign(object->getBufferStart(), object->getBufferEnd());
}

}  // namespace warplens
