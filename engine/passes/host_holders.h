// Finds the variables, fields and elements in which host code keeps pointers, for the host's story.
#pragma once

#include "engine/passes/host_names.h"
#include "engine/passes/user_files.h"

#include <llvm/ADT/SmallPtrSet.h>
#include <llvm/IR/Instructions.h>

namespace warplens {

/// From `after` on, `address` holds another pointer.
struct HolderUpdate {
    llvm::Instruction* after;
    llvm::Value* address;
    std::string name;
};

/// The user's functions that allocate, free or call CUDA, themselves or through others. The rest
/// are left alone, since they are where the host spends its time.
llvm::SmallPtrSet<const llvm::Function*, 16> memoryHandlers(const llvm::Module& module,
                                                            const UserFiles& userFiles);

/// The function's assignments and swaps of pointers.
std::vector<HolderUpdate> holderUpdates(llvm::Function& function, const HostNames& names);

/// Before these, the variable ends.
llvm::SmallVector<llvm::Instruction*> endsOf(llvm::AllocaInst& variable);

}  // namespace warplens
