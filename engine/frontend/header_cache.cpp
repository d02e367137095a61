#include "engine/frontend/header_cache.h"

#include "engine/frontend/clang_unit.h"
#include "engine/frontend/toolkit.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/raw_ostream.h>
#include <llvm/Support/xxhash.h>

#include <algorithm>
#include <array>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

namespace warplens {

namespace fs = std::filesystem;

namespace {

/// CUDA's headers take 10 MB a side, and thrust 40 MB more.
constexpr uintmax_t cacheBytes = 512 << 20;

std::string stamp(const fs::path& path) {
    std::error_code ignored;
    return std::to_string(fs::last_write_time(path, ignored).time_since_epoch().count());
}

/// Clang does not look whether system headers have changed, so the key does.
std::string keyOf(const std::vector<std::string>& arguments, const fs::path& base,
                  const std::string& text) {
    std::string key = llvm::join(arguments, "\n") + '\n' + text + precompilerVersion();
    key += stamp(toolkitFolder() / "include/cuda.h") + stamp(dataFolder() / "include.stamp");
    key += stamp("/usr/include/stdio.h") + stamp("/usr/include/c++");
    key += base.string() + stamp(base);
    return llvm::utohexstr(llvm::xxh3_64bits(key), true, 16);
}

/// By its time of access: a continuation knows its base by the time of writing.
void markUsed(const fs::path& path) {
    const std::array<timespec, 2> times{{{0, UTIME_NOW}, {0, UTIME_OMIT}}};
    utimensat(AT_FDCWD, path.c_str(), times.data(), 0);
}

/// Another checker may be reading or writing the same file.
bool writeAtomically(const fs::path& path, llvm::StringRef bytes) {
    const fs::path temporary = path.string() + "." + std::to_string(getpid());
    std::error_code error;
    llvm::raw_fd_ostream file(temporary.string(), error);
    if (error) {
        return false;
    }
    file << bytes;
    file.close();
    error = file.error();
    file.clear_error();
    if (!error) {
        fs::rename(temporary, path, error);
    }
    std::error_code ignored;
    fs::remove(temporary, ignored);
    return !error;
}

}  // namespace

fs::path precompiledHeader(const std::vector<std::string>& arguments, const fs::path& base,
                           const std::string& text) {
    if (cacheFolder().empty()) {
        return {};
    }
    const fs::path folder = cacheFolder() / "headers";
    fs::path path = folder / (keyOf(arguments, base, text) + ".pch");
    std::error_code error;
    if (fs::exists(path, error)) {
        markUsed(path);
        return path;
    }
    fs::create_directories(folder, error);
    if (error || access(folder.c_str(), W_OK) != 0) {
        return {};
    }
    const std::string bytes = precompile(arguments, base, text);
    if (bytes.empty()) {
        return {};
    }
    evictHeaders(folder, cacheBytes);
    return writeAtomically(path, bytes) ? path : fs::path();
}

void evictHeaders(const fs::path& folder, uintmax_t bytes) {
    std::vector<std::tuple<llvm::sys::TimePoint<>, uintmax_t, fs::path>> files;
    std::error_code ignored;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder, ignored)) {
        if (llvm::sys::fs::file_status status;
            !llvm::sys::fs::status(entry.path().string(), status)) {
            files.emplace_back(status.getLastAccessedTime(), status.getSize(), entry.path());
        }
    }
    std::ranges::sort(files, std::greater());
    uintmax_t total = 0;
    for (const auto& [used, size, path] : files) {
        total += size;
        if (total > bytes) {
            fs::remove(path, ignored);
        }
    }
}

}  // namespace warplens
