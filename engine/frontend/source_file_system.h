// The files as Clang sees them: texts that are on no disk, local headers with their repairs, and
// compatibility headers under any spelling.
#pragma once

#include "engine/frontend/adjustment.h"

#include <llvm/Support/VirtualFileSystem.h>

#include <string>
#include <vector>

namespace warplens {

class SourceFileSystem : public llvm::vfs::ProxyFileSystem {
public:
    /// Files outside `systemFolders` are the user's own.
    SourceFileSystem(const std::vector<SourceFile>& texts, std::vector<std::string> systemFolders);

    llvm::ErrorOr<llvm::vfs::Status> status(const llvm::Twine& path) override;
    llvm::ErrorOr<std::unique_ptr<llvm::vfs::File>>
    openFileForRead(const llvm::Twine& path) override;

    [[nodiscard]] const std::vector<Adjustment>& adjustments() const { return repairs; }

private:
    /// Where the bytes of `path` come from.
    std::string resolve(const std::string& path);
    void repairHeader(const std::string& path);

    llvm::IntrusiveRefCntPtr<llvm::vfs::InMemoryFileSystem> memory;
    std::vector<std::string> system;
    std::string standInFolder;
    std::vector<Adjustment> repairs;
};

}  // namespace warplens
