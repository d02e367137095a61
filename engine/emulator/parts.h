// Structs, arrays and vectors of the IR, as lists of their parts.
#pragma once

#include <llvm/IR/DataLayout.h>
#include <llvm/IR/Instructions.h>

namespace warplens {

inline bool hasParts(const llvm::Type* type) {
    return type->isAggregateType() || type->isVectorTy();
}

inline unsigned partCount(const llvm::Type* type) {
    if (const auto* vector = llvm::dyn_cast<llvm::FixedVectorType>(type)) {
        return vector->getNumElements();
    }
    return type->isArrayTy() ? type->getArrayNumElements() : type->getStructNumElements();
}

inline llvm::Type* partOf(llvm::Type* type, unsigned place) {
    return llvm::GetElementPtrInst::getTypeAtIndex(type, uint64_t{place});
}

inline uint64_t offsetOfPart(const llvm::DataLayout& layout, llvm::Type* type, unsigned place) {
    auto* record = llvm::dyn_cast<llvm::StructType>(type);
    return record != nullptr ? layout.getStructLayout(record)->getElementOffset(place)
                             : place * layout.getTypeAllocSize(partOf(type, place));
}

}  // namespace warplens
