#include "engine/passes/host_names.h"

#include "engine/frontend/tokens.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Demangle/Demangle.h>
#include <llvm/IR/Instructions.h>
#include <llvm/IR/Operator.h>

namespace warplens {

using namespace llvm;

HostNames::HostNames(const Request& request) {
    for (const SourceFile& source : request.sources) {
        for (const Token& token : codeTokens(source.text)) {
            if (token.kind == TokenKind::Word && token.text != "this") {
                words.insert(token.text);
            }
        }
    }
}

/// Clang's names are the source's, with a suffix or a number to tell them apart.
std::string HostNames::written(StringRef name) const {
    if (name.contains('.') && !name.contains(".addr")) {
        return {};
    }
    name = name.split('.').first;
    while (!name.empty() && !words.contains(name) && isDigit(name.back())) {
        name = name.drop_back();
    }
    return words.contains(name) ? name.str() : std::string();
}

/// Names the variable, field or element at `address`.
std::string HostNames::holder(const Value* address) const {
    const auto* part = dyn_cast<GEPOperator>(address);
    if (part == nullptr) {
        return of(address);
    }
    const std::string whole = of(part->getPointerOperand());
    if (!part->getSourceElementType()->isStructTy() || part->getNumIndices() == 1) {
        const auto* index = dyn_cast<ConstantInt>(part->getOperand(part->getNumOperands() - 1));
        const bool isKnown = index != nullptr && isa<Instruction>(part);
        return whole.empty()
                   ? whole
                   : whole + "[" + (isKnown ? std::to_string(index->getSExtValue()) : "…") + "]";
    }
    const std::string field = written(part->getName());
    return whole.empty() || field.empty()
               ? field
               : whole + (isa<LoadInst>(part->getPointerOperand()) ? "->" : ".") + field;
}

std::string HostNames::of(const Value* pointer) const {
    if (const auto* part = dyn_cast<GEPOperator>(pointer)) {
        const bool isField =
            part->getSourceElementType()->isStructTy() && part->getNumIndices() > 1;
        return isField ? holder(part) : of(part->getPointerOperand());
    }
    if (const auto* load = dyn_cast<LoadInst>(pointer)) {
        return holder(load->getPointerOperand());
    }
    if (const auto* call = dyn_cast<CallBase>(pointer)) {
        // A container's data() and operator[] go by the container's name.
        const Function* callee = call->getCalledFunction();
        const bool isMember = callee != nullptr && callee->getName().starts_with("_ZN") &&
                              callee->getName().substr(3, 3).contains("St");
        return isMember && !call->arg_empty() ? of(call->getArgOperand(0)) : std::string();
    }
    if (isa<GlobalVariable>(pointer)) {
        const std::string name = demangle(pointer->getName());
        return written(StringRef(name).substr(name.rfind(':') + 1));
    }
    return isa<AllocaInst, llvm::Argument>(pointer) ? written(pointer->getName()) : std::string();
}

}  // namespace warplens
