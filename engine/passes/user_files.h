// Tells the user's own code from the libraries inlined into it.
#pragma once

#include "engine/model/place.h"

#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/Function.h>

#include <span>
#include <string>

namespace warplens {

class UserFiles {
public:
    explicit UserFiles(std::span<const std::string> all) : names(all) {}

    /// The file's place in the list, or -1.
    [[nodiscard]] int indexOf(llvm::StringRef file) const {
        const auto found = llvm::find(names, file);
        return found == names.end() ? -1 : static_cast<int>(found - names.begin());
    }
    [[nodiscard]] bool contains(llvm::StringRef file) const { return indexOf(file) >= 0; }

    [[nodiscard]] bool defines(const llvm::Function& function) const {
        const llvm::DISubprogram* source = function.getSubprogram();
        return source != nullptr && !function.isDeclaration() && contains(source->getFilename());
    }

    [[nodiscard]] Place placeOf(llvm::StringRef file, uint32_t line, uint32_t column = 0) const {
        const int index = indexOf(file);
        return index < 0 ? Place{} : Place{names[index], line, column};
    }
    /// The innermost place that is the user's.
    [[nodiscard]] Place placeOf(const llvm::DILocation* location) const {
        for (; location != nullptr; location = location->getInlinedAt()) {
            if (location->getLine() != 0 && contains(location->getFilename())) {
                return placeOf(location->getFilename(), location->getLine(), location->getColumn());
            }
        }
        return {};
    }

private:
    std::span<const std::string> names;
};

}  // namespace warplens
