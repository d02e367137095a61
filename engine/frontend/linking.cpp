#include "engine/frontend/linking.h"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/Demangle/Demangle.h>
#include <llvm/IR/Constants.h>
#include <llvm/IR/DiagnosticHandler.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/Linker/Linker.h>

namespace warplens {

namespace {

/// The prelude's `__managed__` puts a variable here.
constexpr llvm::StringLiteral managedSection = "warplens.managed";

/// Both registering calls take the host's symbol, and then the device's name twice.
constexpr unsigned symbolArgument = 1;
constexpr unsigned nameArgument = 2;

bool isStatic(llvm::StringRef symbol) {
    return symbol.starts_with("_ZL") || symbol.contains("_GLOBAL__N_");
}

void renameOnDevice(llvm::Module& module, const std::string& suffix) {
    for (llvm::GlobalObject& object : module.global_objects()) {
        const auto* function = llvm::dyn_cast<llvm::Function>(&object);
        const bool isRenamed = function != nullptr
                                   ? function->getCallingConv() == llvm::CallingConv::PTX_Kernel
                                   : isStatic(object.getName());
        if (isRenamed && !object.isDeclaration()) {
            object.setName(object.getName() + suffix);
            object.setComdat(nullptr);
        }
    }
}

std::vector<llvm::CallBase*> callsOf(llvm::Module& module, llvm::StringRef name) {
    std::vector<llvm::CallBase*> calls;
    if (llvm::Function* function = module.getFunction(name)) {
        for (llvm::User* user : function->users()) {
            if (auto* call = llvm::dyn_cast<llvm::CallBase>(user)) {
                calls.push_back(call);
            }
        }
    }
    return calls;
}

llvm::StringRef registeredName(const llvm::CallBase& call) {
    llvm::StringRef name;
    llvm::getConstantStringInfo(call.getArgOperand(nameArgument), name);
    return name;
}

void renameRegistered(llvm::CallBase& call, const std::string& suffix) {
    if (!suffix.empty()) {
        llvm::Constant* name =
            llvm::IRBuilder<>(&call).CreateGlobalString(registeredName(call).str() + suffix);
        call.setArgOperand(nameArgument, name);
        call.setArgOperand(nameArgument + 1, name);
    }
}

void renameOnHost(llvm::Module& module, const std::string& suffix) {
    for (llvm::CallBase* call : callsOf(module, "__cudaRegisterFunction")) {
        renameRegistered(*call, suffix);
    }
    for (llvm::CallBase* call : callsOf(module, "__cudaRegisterVar")) {
        auto* shadow = llvm::dyn_cast<llvm::GlobalVariable>(call->getArgOperand(symbolArgument));
        if (isStatic(registeredName(*call))) {
            renameRegistered(*call, suffix);
        } else if (shadow != nullptr && shadow->hasLocalLinkage() &&
                   !shadow->getName().starts_with("_Z")) {
            // Clang hides it, but another source may declare it extern, as under nvcc -rdc.
            shadow->setLinkage(llvm::GlobalValue::WeakAnyLinkage);
        }
    }
}

/// LLVM's own handler would end the process.
struct Silence : llvm::DiagnosticHandler {
    bool handleDiagnostics(const llvm::DiagnosticInfo& /*diagnostic*/) override { return true; }
};

}  // namespace

std::string symbolSuffix(size_t source) {
    return source == 0 ? "" : "." + std::to_string(source);
}

void prepareModule(llvm::Module& module, Side side, size_t source) {
    for (llvm::GlobalVariable& variable : module.globals()) {
        if (variable.getSection() == managedSection) {
            variable.setSection("");
            variable.addAttribute(managedAttribute);
        }
    }
    if (side == Side::Host) {
        renameOnHost(module, symbolSuffix(source));
    } else if (source > 0) {
        renameOnDevice(module, symbolSuffix(source));
    }
}

std::optional<std::string> linkInto(llvm::Module& program, std::unique_ptr<llvm::Module> part) {
    for (const llvm::GlobalValue& value : part->global_values()) {
        const llvm::GlobalValue* other = program.getNamedValue(value.getName());
        const auto isStrong = [](const llvm::GlobalValue& candidate) {
            return candidate.hasExternalLinkage() && !candidate.isDeclaration();
        };
        if (other != nullptr && isStrong(value) && isStrong(*other)) {
            std::string name = llvm::demangle(value.getName());
            constexpr std::string_view stub = "__device_stub__";
            if (const size_t place = name.find(stub); place != std::string::npos) {
                name.erase(place, stub.size());
            }
            return "'" + name + "' is defined in more than one source";
        }
    }
    llvm::LLVMContext& context = program.getContext();
    std::unique_ptr<llvm::DiagnosticHandler> usual = context.getDiagnosticHandler();
    context.setDiagnosticHandler(std::make_unique<Silence>());
    const bool failed = llvm::Linker::linkModules(program, std::move(part));
    context.setDiagnosticHandler(std::move(usual));
    if (failed) {
        return "This source does not link with the ones before it";
    }
    return std::nullopt;
}

}  // namespace warplens
