#include "engine/frontend/toolkit.h"

#include <llvm/ADT/StringRef.h>

#include <cstdlib>
#include <fstream>

namespace warplens {

namespace fs = std::filesystem;

namespace {

constexpr const char* libdevice = "nvvm/libdevice/libdevice.10.bc";

fs::path environmentPath(const char* name) {
    const char* value = std::getenv(name);
    return value != nullptr ? value : "";
}

fs::path userFolder(const char* variable, const char* inHome) {
    if (const fs::path named = environmentPath(variable); named.is_absolute()) {
        return named / "warplens";
    }
    const fs::path home = environmentPath("HOME");
    return home.empty() ? home : home / inHome / "warplens";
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
    for (const fs::path& folder : {environmentPath("CUDA_PATH"), dataFolder() / "cuda",
                                   fs::path("/usr/local/cuda"), fetchedToolkitFolder()}) {
        if (const int major = toolkitVersion(folder) / 1000; major == 12 || major == 13) {
            std::error_code ignored;
            return found = fs::canonical(folder, ignored);
        }
    }
    return {};
}

int toolkitVersion(const fs::path& folder) {
    const auto has = [&](const char* file) {
        std::error_code ignored;
        return fs::exists(folder / file, ignored);
    };
    // Clang's wrapper includes that header of cuRAND's.
    if (folder.empty() || !has(libdevice) || !has("include/curand_mtgp32_kernel.h")) {
        return 0;
    }
    std::ifstream header(folder / "include/cuda.h");
    for (std::string line; std::getline(header, line);) {
        llvm::StringRef rest = line;
        if (int version = 0;
            rest.consume_front("#define CUDA_VERSION") && !rest.trim().getAsInteger(10, version)) {
            return version;
        }
    }
    return 0;
}

fs::path fetchedToolkitFolder() {
    const fs::path folder = userFolder("XDG_DATA_HOME", ".local/share");
    return folder.empty() ? folder : folder / "cuda";
}

fs::path bundledHeaders() {
    std::error_code ignored;
    const fs::path folder = dataFolder() / "system";
    return fs::exists(folder, ignored) ? folder : fs::path();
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
    return userFolder("XDG_CACHE_HOME", ".cache");
}

}  // namespace warplens
