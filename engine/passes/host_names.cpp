#include "engine/passes/host_names.h"

#include "engine/frontend/tokens.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Demangle/Demangle.h>
#include <llvm/IR/Instructions.h>
#include <llvm/IR/Operator.h>

namespace warplens {

using namespace llvm;

namespace {

std::string indexed(const std::string& whole, const Value* index) {
    const auto* known = dyn_cast_or_null<ConstantInt>(index);
    return whole.empty()
               ? whole
               : whole + "[" + (known != nullptr ? std::to_string(known->getSExtValue()) : "…") +
                     "]";
}

}  // namespace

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

std::string HostNames::holder(const Value* address) const {
    const auto* part = dyn_cast<GEPOperator>(address);
    if (part == nullptr) {
        return of(address);
    }
    const std::string whole = of(part->getPointerOperand());
    if (!part->getSourceElementType()->isStructTy() || part->getNumIndices() == 1) {
        return indexed(whole, isa<Instruction>(part) ? part->getOperand(part->getNumOperands() - 1)
                                                     : nullptr);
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
        if (!isMember || call->arg_empty()) {
            return {};
        }
        // A container inside another goes by its place there.
        const auto* row = dyn_cast<CallBase>(call->getArgOperand(0));
        const bool isRow = row != nullptr && row->getCalledFunction() != nullptr &&
                           row->getCalledFunction()->getName().ends_with("ixEm");
        const std::string whole = of(call->getArgOperand(0));
        return isRow ? indexed(whole, row->getArgOperand(1)) : whole;
    }
    if (isa<GlobalVariable>(pointer)) {
        const std::string name = demangle(pointer->getName());
        return written(StringRef(name).substr(name.rfind(':') + 1));
    }
    return isa<AllocaInst, llvm::Argument>(pointer) ? written(pointer->getName()) : std::string();
}

}  // namespace warplens
