// Reads the values of a kernel's IR as polynomials, and adds the symbols that they need.
#pragma once

#include "engine/lone/reading.h"
#include "engine/passes/user_files.h"

#include <llvm/Analysis/LoopInfo.h>
#include <llvm/IR/Dominators.h>

namespace warplens::lone {

class ValueReader {
public:
    ValueReader(Reading& result, const Program& program);

    Polynomial of(const llvm::Value* value);
    Polynomial roundOf(const llvm::Loop& loop);
    /// The array and the index of an access through this pointer; empty where the array varies.
    std::optional<Use> placeOf(const llvm::Value& pointer);

    llvm::DominatorTree dominators;
    llvm::LoopInfo loops;

private:
    using Maybe = std::optional<Polynomial>;

    Maybe evaluate(const llvm::Value* value);
    Maybe ofCall(const llvm::CallInst& call);
    Maybe ofOperation(const llvm::BinaryOperator& operation);
    Maybe ofMerge(const llvm::PHINode& phi);
    Maybe ofInput(const llvm::Value* parameter, int64_t offset);
    Polynomial ofFixed(const llvm::Value* variable, Declaration declaration);
    /// These two follow a struct's field back through the copies of that struct.
    Maybe fieldOf(const llvm::Value* value, int64_t offset);
    Maybe storedAt(const llvm::Value& pointer, int64_t offset, const llvm::Instruction& reader);
    Polynomial divided(Kind kind, const Polynomial& dividend, const Polynomial& divisor);

    Reading& reading;
    const llvm::DataLayout& layout;
    UserFiles userFiles;
    std::map<const llvm::Value*, Polynomial> known;
    std::map<const void*, int> numbers;
    int depth = 0;
};

}  // namespace warplens::lone
