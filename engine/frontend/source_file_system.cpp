#include "engine/frontend/source_file_system.h"

#include "engine/frontend/source_limit.h"
#include "engine/frontend/text_repair.h"
#include "engine/frontend/toolkit.h"

#include <algorithm>

namespace warplens {

namespace vfs = llvm::vfs;

namespace {

/// Clang shows the message after the header's name.
class UnfitHeader : public std::error_category {
public:
    [[nodiscard]] const char* name() const noexcept override { return "header"; }
    [[nodiscard]] std::string message(int /*code*/) const override {
        return "it is no plain file of at most " + std::to_string(mostSourceBytes >> 20) + " MB";
    }
};

/// A device or a pipe may never end.
bool isFit(const vfs::Status& file) {
    return file.isDirectory() || file.getName() == "/dev/null" ||
           (file.isRegularFile() && file.getSize() <= mostSourceBytes);
}

}  // namespace

SourceFileSystem::SourceFileSystem(const std::vector<SourceFile>& texts,
                                   std::vector<std::string> systemFolders)
    : ProxyFileSystem(vfs::getRealFileSystem()),
      memory(llvm::makeIntrusiveRefCnt<vfs::InMemoryFileSystem>()),
      system(std::move(systemFolders)), standInFolder(dataFolder() / "include/") {
    const llvm::ErrorOr<std::string> folder = getUnderlyingFS().getCurrentWorkingDirectory();
    std::ignore = memory->setCurrentWorkingDirectory(folder ? *folder : "/");
    for (const SourceFile& file : texts) {
        memory->addFile(file.path, 0, llvm::MemoryBuffer::getMemBufferCopy(file.text, file.path));
    }
}

llvm::ErrorOr<vfs::Status> SourceFileSystem::status(const llvm::Twine& path) {
    llvm::ErrorOr<vfs::Status> inMemory = memory->status(path);
    if (inMemory && !inMemory->isDirectory()) {
        return inMemory;
    }
    const llvm::ErrorOr<vfs::Status> onDisk = ProxyFileSystem::status(resolve(path.str()));
    if (onDisk) {
        return vfs::Status::copyWithNewName(*onDisk, path);
    }
    // Clang asks for a header's folder first, and "../common/book.h" has a stand-in too.
    if (!inMemory && path.str().starts_with(standInFolder) && !path.str().ends_with(".h")) {
        return ProxyFileSystem::status(standInFolder);
    }
    return inMemory ? inMemory : onDisk;
}

llvm::ErrorOr<std::unique_ptr<vfs::File>>
SourceFileSystem::openFileForRead(const llvm::Twine& path) {
    const std::string name = path.str();
    const bool isSystem = std::ranges::any_of(
        system, [&](const std::string& folder) { return name.starts_with(folder); });
    if (!isSystem && !memory->exists(name)) {
        if (const auto file = ProxyFileSystem::status(name); file && !isFit(*file)) {
            static const UnfitHeader unfit;
            return std::error_code(1, unfit);
        }
        repairHeader(name);
    }
    if (auto file = memory->openFileForRead(name)) {
        return file;
    }
    return vfs::File::getWithPath(ProxyFileSystem::openFileForRead(resolve(name)), name);
}

std::string SourceFileSystem::resolve(const std::string& path) {
    if (!path.starts_with(standInFolder) || getUnderlyingFS().exists(path)) {
        return path;
    }
    const std::string standIn = standInHeader(path);
    return standIn.empty() ? path : standIn;
}

void SourceFileSystem::repairHeader(const std::string& path) {
    const llvm::ErrorOr<vfs::Status> found = ProxyFileSystem::status(path);
    if (!found || !found->isRegularFile()) {
        return;
    }
    if (const auto bytes = getUnderlyingFS().getBufferForFile(path)) {
        const std::string_view text = (*bytes)->getBuffer();
        const std::string repaired = repairText(path, text, repairs);
        if (repaired != text) {
            memory->addFile(path, 0, llvm::MemoryBuffer::getMemBufferCopy(repaired, path));
        }
    }
}

}  // namespace warplens
