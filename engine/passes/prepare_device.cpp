#include "engine/frontend/toolkit.h"
#include "engine/passes/atomic_names.h"
#include "engine/passes/device_steps.h"
#include "engine/passes/markers.h"
#include "engine/passes/pipeline.h"
#include "engine/passes/prepare.h"
#include "engine/passes/ptx/lifting.h"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/Bitcode/BitcodeWriter.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/IntrinsicsNVPTX.h>
#include <llvm/IR/Module.h>
#include <llvm/IRReader/IRReader.h>
#include <llvm/Linker/Linker.h>
#include <llvm/Support/SourceMgr.h>
#include <llvm/Transforms/IPO/Internalize.h>
#include <llvm/Transforms/Utils/Cloning.h>
#include <llvm/Transforms/Utils/Local.h>

namespace warplens {
namespace {

using namespace llvm;

/// Beyond this many instructions a function calls instead of inlining.
constexpr unsigned largestFunction = 100'000;

void dropUnreachable(Module& module) {
    internalizeModule(module, [](const GlobalValue& value) {
        const auto* function = dyn_cast<Function>(&value);
        return function == nullptr || function->getCallingConv() == CallingConv::PTX_Kernel;
    });
    // The host finds kernels by name, whatever their linkage.
    for (Function& function : module) {
        if (function.getCallingConv() == CallingConv::PTX_Kernel) {
            function.setLinkage(GlobalValue::ExternalLinkage);
        }
    }
    runPipeline(module, "globaldce");
}

void linkLibdevice(Module& module) {
    if (none_of(module, [](const Function& f) { return f.getName().starts_with("__nv_"); })) {
        return;
    }
    SMDiagnostic problem;
    auto library = getLazyIRFileModule(libdevicePath().string(), problem, module.getContext());
    if (library == nullptr) {
        throw std::runtime_error("cannot read libdevice: " + problem.getMessage().str());
    }
    library->setTargetTriple(module.getTargetTriple());
    library->setDataLayout(module.getDataLayout());
    Linker::linkModules(module, std::move(library), Linker::LinkOnlyNeeded);
}

/// libdevice asks how it was compiled; these are nvcc's defaults.
Value* reflect(CallInst& call) {
    StringRef question;
    getConstantStringInfo(call.getArgOperand(0)->stripPointerCasts(), question);
    const int precise = question.starts_with("__CUDA_PREC_") ? 1 : 0;
    return ConstantInt::get(call.getType(), question == "__CUDA_ARCH" ? 800 : precise);
}

/// The shuffles and votes from before Volta work on whichever lanes are there.
Value* withMask(CallInst& call, StringRef name) {
    IRBuilder<> builder(&call);
    const auto [family, rest] = name.split('.');
    const std::string synchronized = family == "shfl" ? "llvm.nvvm.shfl.sync." + rest.str()
                                                      : "llvm.nvvm." + name.str() + ".sync";
    SmallVector<Value*> arguments{builder.CreateIntrinsic(Intrinsic::nvvm_activemask, {})};
    append_range(arguments, call.args());
    return builder.CreateIntrinsic(Intrinsic::lookupIntrinsicID(synchronized), {}, arguments);
}

/// Gives a value for the nvvm intrinsics that say what plain IR can say, and else null.
Value* plainForm(CallInst& call) {
    StringRef name = call.getCalledFunction()->getName();
    if (name == "__nvvm_reflect" || name == "llvm.nvvm.reflect") {
        return reflect(call);
    }
    if ((name.starts_with("llvm.nvvm.shfl.") || name.starts_with("llvm.nvvm.vote.")) &&
        !name.contains(".sync")) {
        return withMask(call, name.substr(std::strlen("llvm.nvvm.")));
    }
    IRBuilder<> builder(&call);
    constexpr auto relaxed = AtomicOrdering::Monotonic;
    const SyncScope::ID scope = name.contains(".cta")
                                    ? call.getContext().getOrInsertSyncScopeID("block")
                                    : SyncScope::ID{SyncScope::System};
    if (name.starts_with("llvm.nvvm.membar.")) {
        return builder.CreateFence(AtomicOrdering::SequentiallyConsistent, scope);
    }
    if (!name.consume_front("llvm.nvvm.atomic.")) {
        return nullptr;
    }
    Value* address = call.getArgOperand(0);
    if (name.starts_with("cas.")) {
        return builder.CreateExtractValue(
            builder.CreateAtomicCmpXchg(address, call.getArgOperand(1), call.getArgOperand(2), {},
                                        relaxed, relaxed, scope),
            0);
    }
    // Clang has one intrinsic for both signs, which only its wrappers' names tell apart.
    const bool isUnsigned = call.getFunction()->getName().contains("__u");
    const auto operation = atomicNamed(name.split('.').first, name.contains(".f."), !isUnsigned);
    return operation == AtomicRMWInst::BAD_BINOP
               ? nullptr
               : builder.CreateAtomicRMW(operation, address, call.getArgOperand(1), {}, relaxed,
                                         scope);
}

/// Takes away what would let LLVM assume that the program is right.
void disarm(Function& function, bool isUsers) {
    for (Instruction& instruction : make_early_inc_range(instructions(function))) {
        instruction.dropPoisonGeneratingAnnotations();
        instruction.dropUBImplyingAttrsAndMetadata();
        auto* call = dyn_cast<CallInst>(&instruction);
        if (call != nullptr && call->getCalledFunction() != nullptr) {
            if (Value* plain = plainForm(*call)) {
                call->replaceAllUsesWith(plain);
                call->eraseFromParent();
            }
        } else if (isUsers && instruction.isIntDivRem()) {
            IRBuilder<> builder(&instruction);
            Value* divisor = instruction.getOperand(1);
            const std::string name = std::string(markers::divisor) +
                                     std::to_string(divisor->getType()->getScalarSizeInBits());
            instruction.setOperand(1, callMarker(builder, name, divisor->getType(), divisor));
        }
    }
}

bool isOnlyRead(const Value& pointer) {
    return all_of(pointer.uses(), [](const Use& use) {
        const User* user = use.getUser();
        return isa<LoadInst>(user) || (isa<MemTransferInst>(user) && use.getOperandNo() == 1) ||
               (isa<GetElementPtrInst>(user) && isOnlyRead(*user));
    });
}

/// A struct passed by value is each thread's own to change.
void copyChangedParameters(Function& function) {
    for (llvm::Argument& parameter : function.args()) {
        if (parameter.hasByValAttr() && !isOnlyRead(parameter)) {
            IRBuilder<> builder(&function.getEntryBlock().front());
            Type* type = parameter.getParamByValType();
            AllocaInst* copy = builder.CreateAlloca(type, nullptr, parameter.getName() + ".copy");
            copy->setAlignment(std::max(copy->getAlign(), parameter.getParamAlign().valueOrOne()));
            parameter.replaceAllUsesWith(copy);
            builder.CreateMemCpy(copy, copy->getAlign(), &parameter, parameter.getParamAlign(),
                                 function.getDataLayout().getTypeAllocSize(type));
        }
    }
}

/// PTX's exit, once it is inlined into the kernel, is a return.
void replaceExits(Function& function) {
    for (BasicBlock& block : function) {
        const auto exit = find_if(block, [](const Instruction& instruction) {
            const auto* call = dyn_cast<IntrinsicInst>(&instruction);
            return call != nullptr && call->getIntrinsicID() == Intrinsic::nvvm_exit;
        });
        if (exit != block.end() && function.getCallingConv() == CallingConv::PTX_Kernel) {
            changeToUnreachable(&*exit);
            block.back().eraseFromParent();
            IRBuilder<>(&block).CreateRetVoid();
        }
    }
}

/// Inlines from the leaves up, all but recursion.
class Flattener {
public:
    explicit Flattener(const UserFiles& files) : userFiles(files) {}

    void flatten(Function& function) {
        if (function.isDeclaration() || !started.insert(&function).second) {
            return;
        }
        disarm(function, userFiles.defines(function));
        tagVariables(function, userFiles);
        removeUnreachableBlocks(function);
        SmallVector<CallInst*> calls;
        for (Instruction& instruction : instructions(function)) {
            if (auto* call = dyn_cast<CallInst>(&instruction)) {
                calls.push_back(call);
            }
        }
        unsigned size = function.getInstructionCount();
        for (CallInst* call : calls) {
            Function* callee = call->getCalledFunction();
            if (callee == nullptr) {
                continue;
            }
            flatten(*callee);
            const auto done = sizes.find(callee);
            if (done != sizes.end() && size + done->second < largestFunction) {
                size += done->second;
                InlineFunctionInfo details;
                InlineFunction(*call, details);
            }
        }
        replaceExits(function);
        removeUnreachableBlocks(function);
        promoteVariables(function);
        if (!userFiles.defines(function)) {
            dissolveLibraryLocals(function);
        }
        sizes[&function] = function.getInstructionCount();
    }

private:
    const UserFiles& userFiles;
    SmallPtrSet<Function*, 32> started;
    DenseMap<Function*, unsigned> sizes;
};

/// nvcc contracts a product that only a sum uses, and results show it.
void fuseMultiplyAdd(BinaryOperator& sum) {
    for (const unsigned side : {0, 1}) {
        auto* product = dyn_cast<BinaryOperator>(sum.getOperand(side));
        if (product == nullptr || product->getOpcode() != Instruction::FMul ||
            !product->hasOneUse() || !product->hasAllowContract()) {
            continue;
        }
        IRBuilder<> builder(&sum);
        Value* factor = product->getOperand(0);
        Value* addend = sum.getOperand(1 - side);
        if (sum.getOpcode() == Instruction::FSub) {
            Value*& negated = side == 0 ? addend : factor;
            negated = builder.CreateFNeg(negated);
        }
        sum.replaceAllUsesWith(builder.CreateFMA(factor, product->getOperand(1), addend));
        sum.eraseFromParent();
        product->eraseFromParent();
        return;
    }
}

/// Drops the checks that cannot fail, and contracts.
void tidy(Function& function) {
    for (Instruction& instruction : make_early_inc_range(instructions(function))) {
        const unsigned opcode = instruction.getOpcode();
        auto* call = dyn_cast<CallInst>(&instruction);
        if (opcode == Instruction::FAdd || opcode == Instruction::FSub) {
            if (instruction.hasAllowContract()) {
                fuseMultiplyAdd(cast<BinaryOperator>(instruction));
            }
        } else if (call != nullptr && call->getCalledFunction() != nullptr) {
            const StringRef name = call->getCalledFunction()->getName();
            if (name != StringRef(markers::used) && !name.starts_with(markers::divisor)) {
                continue;
            }
            auto* known = dyn_cast<ConstantInt>(call->getArgOperand(0));
            if (known != nullptr && !known->isZero()) {
                if (!call->use_empty()) {
                    call->replaceAllUsesWith(known);
                }
                call->eraseFromParent();
            }
        }
    }
}

void eachDefinition(Module& module, function_ref<void(Function&)> step) {
    for (Function& function : module) {
        if (!function.isDeclaration()) {
            step(function);
        }
    }
}

}  // namespace

void prepareDevice(Module& module, Translation& translation) {
    const UserFiles userFiles(translation.userFiles);
    for (DICompileUnit* unit : module.debug_compile_units()) {
        unit->replaceImportedEntities({});
        unit->replaceRetainedTypes({});
        unit->replaceEnumTypes({});
    }
    dropUnreachable(module);
    linkLibdevice(module);
    ptx::liftAssembly(module);
    Flattener flattener(userFiles);
    eachDefinition(module, [&](Function& function) { flattener.flatten(function); });
    dropUnreachable(module);
    eachDefinition(module, copyChangedParameters);
    eachDefinition(module, excuseFirstGuesses);
    eachDefinition(module, splitOddAccesses);
    eachDefinition(module, markAccesses);
    runPipeline(module, "function(scalarizer,early-cse,sccp)");
    eachDefinition(module, tidy);
    runPipeline(module, "function(simplifycfg,early-cse,loop-mssa(licm),adce,lower-switch,"
                        "fix-irreducible,loop-simplify)");
    eachDefinition(module, watchLoops);
    eachDefinition(module, layOutBlocks);

    SmallVector<char> bitcode;
    raw_svector_ostream stream(bitcode);
    WriteBitcodeToFile(module, stream);
    translation.code.assign(bitcode.begin(), bitcode.end());
}

}  // namespace warplens
