// What the source calls a pointer of host code, which has no debug information for variables.
#pragma once

#include "engine/model/model.h"

#include <llvm/ADT/StringSet.h>
#include <llvm/IR/Value.h>

namespace warplens {

class HostNames {
public:
    explicit HostNames(const Request& request);

    /// "d_a", "A.data", "buffers[…]"; a variable's address is named as the variable. Empty where
    /// the source has no name for it.
    [[nodiscard]] std::string of(const llvm::Value* pointer) const;
    /// Names the variable, field or element at `address`.
    [[nodiscard]] std::string holder(const llvm::Value* address) const;

private:
    [[nodiscard]] std::string written(llvm::StringRef name) const;

    llvm::StringSet<> words;
};

}  // namespace warplens
