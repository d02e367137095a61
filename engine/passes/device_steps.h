// The steps of prepareDevice that have a file of their own.
#pragma once

#include "engine/passes/user_files.h"

#include <llvm/IR/IRBuilder.h>

namespace warplens {

/// A call that no pass moves, merges or removes.
llvm::CallInst* callMarker(llvm::IRBuilder<>& builder, llvm::StringRef name, llvm::Type* result,
                           llvm::ArrayRef<llvm::Value*> arguments);

/// Ties the user's allocas to their declarations, and drops all other records of variables.
void tagVariables(llvm::Function& function, const UserFiles& userFiles);

/// Turns scalars into values. For the user's it keeps whether they are set, and what integers hold.
void promoteVariables(llvm::Function& function);

/// Turns the structs of a library's function into values. They have no mistakes to show, and
/// thrust runs many times faster without them.
void dissolveLibraryLocals(llvm::Function& function);

/// The plain load that gives a compare-and-swap loop its first guess may see any value, and so
/// becomes an atomic one.
void excuseFirstGuesses(llvm::Function& function);

/// Bit fields are loaded and stored 3, 5, 6 or 7 bytes at a time, which no hardware does.
void splitOddAccesses(llvm::Function& function);

/// Gives each access its root, and shields it from optimisation.
void markAccesses(llvm::Function& function);

/// Marks each round of a loop whose exits depend on its variables alone with whether those change.
void watchLoops(llvm::Function& function);

/// Orders blocks so that lanes which always run the earliest one meet again as soon as they can:
/// each loop is contiguous, with its latch last. Blocks that feed phis get a single successor.
void layOutBlocks(llvm::Function& function);

}  // namespace warplens
