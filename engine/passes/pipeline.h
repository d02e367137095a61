// Runs LLVM's own passes.
#pragma once

#include <llvm/ADT/StringRef.h>

namespace llvm {
class Module;
class TargetMachine;
}  // namespace llvm

namespace warplens {

/// `passes` is written as for `opt -passes`.
void runPipeline(llvm::Module& module, llvm::StringRef passes,
                 llvm::TargetMachine* target = nullptr);

}  // namespace warplens
