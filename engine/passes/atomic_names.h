// The atomic operations as PTX and NVVM's intrinsics name them.
#pragma once

#include <llvm/ADT/StringSwitch.h>
#include <llvm/IR/Instructions.h>

namespace warplens {

/// BAD_BINOP for a name that is no read-modify-write.
inline llvm::AtomicRMWInst::BinOp atomicNamed(llvm::StringRef name, bool isReal, bool isSigned) {
    using Atomic = llvm::AtomicRMWInst;
    return llvm::StringSwitch<Atomic::BinOp>(name)
        .Case("add", isReal ? Atomic::FAdd : Atomic::Add)
        .Case("exch", Atomic::Xchg)
        .Case("min", isSigned ? Atomic::Min : Atomic::UMin)
        .Case("max", isSigned ? Atomic::Max : Atomic::UMax)
        .Case("inc", Atomic::UIncWrap)
        .Case("dec", Atomic::UDecWrap)
        .Case("and", Atomic::And)
        .Case("or", Atomic::Or)
        .Case("xor", Atomic::Xor)
        .Default(Atomic::BAD_BINOP);
}

}  // namespace warplens
