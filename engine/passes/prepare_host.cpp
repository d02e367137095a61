#include "engine/passes/host_loops.h"
#include "engine/passes/host_probes.h"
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

constexpr const char* ownFunction = "warplens-own";

void gatherConstructors(Module& module) {
    IRBuilder<> builder(module.getContext());
    Function* all = Function::Create(FunctionType::get(builder.getVoidTy(), false),
                                     GlobalValue::ExternalLinkage, hooks::constructors, module);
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

/// Gives a function of CUDA or its libraries a body that ends the run, should it be reached.
void refuseWhenCalled(Function& function) {
    IRBuilder<> builder(BasicBlock::Create(function.getContext(), "", &function));
    builder.CreateCall(function.getParent()->getOrInsertFunction(
                           hooks::unsupported, builder.getVoidTy(), builder.getPtrTy()),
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
    finding.message = Regex("__device_stub__").sub("", demangle(symbol.getName())) +
                      " is declared, but defined nowhere";
    finding.explanation = "Its definition may be in another file, or have other parameters.";
}

bool hasLoop(const Function& function) {
    SmallVector<std::pair<const BasicBlock*, const BasicBlock*>> backEdges;
    FindFunctionBackedges(function, backEdges);
    return !backEdges.empty();
}

/// Keeping values in registers takes long to work out, and pays only in the program's own loops.
void hurryOtherCode(Module& module) {
    for (Function& function : module) {
        if (function.isDeclaration()) {
            continue;
        }
        if (!function.hasFnAttribute(ownFunction) || !hasLoop(function)) {
            function.removeFnAttr(Attribute::AlwaysInline);
            function.addFnAttr(Attribute::NoInline);
            function.addFnAttr(Attribute::OptimizeNone);
        }
        // Every variable keeps a place of its own, as in nvcc's unoptimised host code.
        for (Instruction& instruction : make_early_inc_range(instructions(function))) {
            if (instruction.isLifetimeStartOrEnd()) {
                instruction.eraseFromParent();
            }
        }
    }
}

}  // namespace

void prepareHost(Module& module, const Request& request, Translation& translation,
                 const std::function<bool(const std::string&)>& isProvided) {
    const UserFiles userFiles(translation.userFiles);
    gatherConstructors(module);
    // Static destructors are registered under this name, which a linker would have defined.
    if (GlobalVariable* handle = module.getNamedGlobal("__dso_handle")) {
        handle->setInitializer(Constant::getNullValue(handle->getValueType()));
    }
    // libstdc++ promises some members of its templates that only inlining supplies.
    for (Function& function : module) {
        if (function.hasAvailableExternallyLinkage() && !isProvided(function.getName().str())) {
            function.setLinkage(GlobalValue::InternalLinkage);
        }
    }
    internalizeModule(module, [](const GlobalValue& value) {
        return value.getName() == "main" || value.getName() == StringRef(hooks::constructors);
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
        if (userFiles.defines(function)) {
            function.addFnAttr(ownFunction);
            loops |= hasLoop(function);
        }
    }
    addProbes(module, request, translation);
    StripDebugInfo(module);

    InitializeNativeTarget();
    InitializeNativeTargetAsmPrinter();
    InitializeNativeTargetAsmParser();
    orc::JITTargetMachineBuilder builder(module.getTargetTriple());
    builder.setRelocationModel(Reloc::PIC_).setCodeModel(CodeModel::Small);
    builder.setCodeGenOptLevel(loops ? CodeGenOptLevel::Less : CodeGenOptLevel::None);
    const auto target = cantFail(builder.createTargetMachine());
    if (loops) {
        runPipeline(module, "cgscc(inline,function(sroa,early-cse,simplifycfg)),globaldce",
                    target.get());
        inlineClearances(module, translation);
        hurryOtherCode(module);
    }
    for (const GlobalValue& symbol : module.global_values()) {
        if (symbol.isDeclaration()) {
            translation.imports.push_back(symbol.getName().str());
        }
    }
    const auto object = cantFail(orc::SimpleCompiler(*target)(module));
    translation.code.assign(object->getBufferStart(), object->getBufferEnd());
}

}  // namespace warplens
