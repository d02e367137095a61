#include "engine/cli/written_files.h"

#include "engine/cli/limits.h"

#include <fmt/ranges.h>

#include <cstring>
#include <fstream>
#include <unistd.h>

namespace warplens {

namespace fs = std::filesystem;

std::optional<std::string> copyFiles(const ScratchFolder& from, std::span<const std::string> files,
                                     const fs::path& folder) {
    for (const std::string& file : files) {
        const fs::path target = folder / file;
        std::error_code error;
        fs::create_directories(target.parent_path(), error);
        // The program chose the file's mode, and must not leave one that can be run.
        fs::permissions(from.path() / file,
                        fs::perms::owner_read | fs::perms::owner_write | fs::perms::group_read |
                            fs::perms::others_read,
                        error);
        fs::copy_file(from.path() / file, target, fs::copy_options::overwrite_existing, error);
        if (error) {
            return fmt::format("cannot write {}: {}", target.string(), error.message());
        }
    }
    return std::nullopt;
}

std::optional<std::string> copyPtx(const ScratchFolder& from, const fs::path& folder) {
    std::vector<std::string> files = from.contents(limits::scratchEntries).files;
    std::erase_if(files, [](const fs::path& file) {
        return file.extension() != ".ptx" || file.has_parent_path();
    });
    return copyFiles(from, files, folder);
}

std::optional<std::string> writeFile(const std::string& path, std::string_view bytes) {
    std::error_code error;
    const fs::file_status before = fs::symlink_status(path, error);
    const std::string draft = fmt::format("{}.{}.part", path, getpid());
    // A link may lead to a stream, as /dev/stdout does, and a folder may take no new file.
    std::ofstream file;
    if (!fs::exists(before) || (fs::is_regular_file(before) && !writingProblem(path))) {
        file.open(draft, std::ios::binary);
    }
    const bool isDraft = file.is_open();
    if (!isDraft) {
        file.open(path, std::ios::binary);
    } else if (fs::exists(before)) {
        fs::permissions(draft, before.permissions(), error);
    }
    if (file << bytes << std::flush &&
        (!isDraft || std::rename(draft.c_str(), path.c_str()) == 0)) {
        return std::nullopt;
    }
    const std::string why = std::strerror(errno);
    fs::remove(draft, error);
    return fmt::format("cannot write {}: {}", path, why);
}

std::optional<std::string> writingProblem(const std::string& path) {
    const fs::path folder = (fs::path(".") / path).parent_path();
    if (access(path.c_str(), W_OK) == 0 || (errno == ENOENT && access(folder.c_str(), W_OK) == 0)) {
        return std::nullopt;
    }
    return fmt::format("cannot write {}: {}", path, std::strerror(errno));
}

std::string listOfFiles(std::span<const std::string> files) {
    const size_t named = std::min<size_t>(files.size(), 4);
    return fmt::format("{}{}", fmt::join(files.first(named), ", "),
                       named < files.size() ? fmt::format(" and {} more", files.size() - named)
                                            : "");
}

}  // namespace warplens
