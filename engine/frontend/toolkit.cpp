#include "engine/frontend/toolkit.h"

#include <llvm/ADT/StringRef.h>

#include <cstdlib>

namespace warplens {

namespace fs = std::filesystem;

namespace {

constexpr const char* libdevice = "nvvm/libdevice/libdevice.10.bc";

fs::path environmentPath(const char* name) {
    const char* value = std::getenv(name);
    return value != nullptr ? value : "";
}

}  // namespace

fs::path dataFolder() {
    std::error_code ignored;
    return fs::read_symlink("/proc/self/exe", ignored).parent_path().parent_path() /
           "share/warplens";
}

fs::path toolkitFolder() {
    // Once, since a confined run no longer has the environment that led to it.
    static fs::path found;
    if (!found.empty()) {
        return found;
    }
    for (const fs::path& folder :
         {dataFolder() / "cuda", environmentPath("CUDA_PATH"), fs::path("/usr/local/cuda")}) {
        std::error_code ignored;
        if (!folder.empty() && fs::exists(folder / "include/cuda_runtime.h", ignored) &&
            fs::exists(folder / libdevice, ignored)) {
            return found = fs::canonical(folder, ignored);
        }
    }
    return {};
}

fs::path libdevicePath() {
    return toolkitFolder() / libdevice;
}

fs::path standInHeader(std::string_view name) {
    // A common.h elsewhere is the user's own.
    constexpr std::string_view ofBook = "common/common.h";
    const std::string file =
        llvm::StringRef(name.ends_with(ofBook) ? ofBook : name.substr(name.find_last_of("/\\") + 1))
            .lower();
    const fs::path header = dataFolder() / "include" / file;
    std::error_code ignored;
    return fs::is_regular_file(header, ignored) ? header : fs::path();
}

fs::path cacheFolder() {
    if (const fs::path cache = environmentPath("XDG_CACHE_HOME"); cache.is_absolute()) {
        return cache / "warplens";
    }
    const fs::path home = environmentPath("HOME");
    return home.empty() ? home : home / ".cache/warplens";
}

}  // namespace warplens
