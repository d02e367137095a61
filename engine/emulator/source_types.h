// Variables and parameters as the source declares them, from the debug information.
#pragma once

#include "engine/emulator/kernel.h"
#include "engine/passes/user_files.h"

#include <llvm/IR/Instructions.h>

namespace warplens {

/// Integers count as signed.
Scalar scalarOf(const llvm::Type& type);
/// Opaque for a struct or an array.
Scalar scalarOf(const llvm::DIType* type);

/// The user's variable that the passes tied to this instruction, or null.
const llvm::DILocalVariable* variableOf(const llvm::Instruction& instruction);

Declaration declarationOf(const llvm::GlobalVariable& variable, const UserFiles& userFiles);
Declaration declarationOf(const llvm::AllocaInst& variable, const UserFiles& userFiles);

/// Fills the kernel's name, place, parameters and inputs.
void readSignature(const llvm::Function& function, const UserFiles& userFiles, Kernel& kernel);

}  // namespace warplens
