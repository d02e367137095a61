#include "engine/cli/policy.h"

#include "engine/checks/sandbox_wording.h"
#include "engine/frontend/toolkit.h"
#include "engine/runtime/run.h"
#include "engine/sandbox/call_filter.h"
#include "engine/sandbox/confinement.h"

#include <llvm/ADT/StringExtras.h>

#include <pwd.h>
#include <unistd.h>

namespace warplens {

namespace fs = std::filesystem;

namespace {

using llvm::StringRef;

void append(Paths& paths, std::initializer_list<fs::path> more) {
    paths.insert(paths.end(), more);
}

void appendSearchPath(Paths& paths, const char* variable) {
    for (const StringRef folder : llvm::split(std::getenv(variable), ':')) {
        if (folder.starts_with("/")) {
            paths.emplace_back(folder.str());
        }
    }
}

fs::path folderOf(const SourceFile& source) {
    std::error_code ignored;
    return fs::is_regular_file(source.path, ignored)
               ? fs::canonical(fs::absolute(source.path, ignored).parent_path(), ignored)
               : fs::path();
}

fs::path homeFolder() {
    const char* named = std::getenv("HOME");
    const passwd* user = named == nullptr ? getpwuid(getuid()) : nullptr;
    std::error_code ignored;
    return fs::canonical(user != nullptr ? user->pw_dir : StringRef(named).str(), ignored);
}

/// A source that was saved straight into the home folder must not open all of that.
void appendUserFolder(Paths& paths, const fs::path& folder) {
    std::error_code ignored;
    if (!liesIn(homeFolder(), fs::canonical(folder, ignored))) {
        paths.push_back(folder);
        return;
    }
    for (const fs::directory_entry& entry : fs::directory_iterator(folder, ignored)) {
        if (!entry.is_symlink(ignored) && entry.is_regular_file(ignored) &&
            !entry.path().filename().string().starts_with('.')) {
            paths.push_back(entry.path());
        }
    }
}

FileRights commonRights(const Request& request) {
    FileRights rights{.readable = {"/usr", "/lib", "/lib64", "/etc/ld.so.cache", "/etc/localtime"},
                      .hidden = {request.hidden.begin(), request.hidden.end()},
                      .devices = {"/dev/null"}};
    Paths& readable = rights.readable;
    if (const fs::path toolkit = toolkitFolder(); !toolkit.empty()) {
        append(readable, {toolkit / "include", libdevicePath()});
    }
    readable.push_back(dataFolder());
    for (const SourceFile& source : request.sources) {
        appendUserFolder(readable, folderOf(source));
    }
    for (const std::string& folder : request.includeDirs) {
        appendUserFolder(readable, folder);
    }
    readable.insert(readable.end(), request.readable.begin(), request.readable.end());
    return rights;
}

void addGpu(FileRights& rights) {
    append(rights.readable, {"/sys", "/proc/driver", "/proc/devices", "/proc/modules", "/proc/sys",
                             "/etc/nvidia", "/etc/alternatives"});
    appendSearchPath(rights.readable, "LD_LIBRARY_PATH");
    // The driver names its threads there.
    append(rights.devices, {"/proc/self/task", "/dev/dxg"});
    std::error_code ignored;
    for (const fs::directory_entry& entry : fs::directory_iterator("/dev", ignored)) {
        if (entry.path().filename().string().starts_with("nvidia")) {
            rights.devices.push_back(entry.path());
        }
    }
}

std::vector<std::string> environmentOf(const Request& request, const fs::path& scratch) {
    // The driver's cache of compiled kernels would carry one program's code into another's run.
    std::vector<std::string> entries{"HOME=" + scratch.string(), "TMPDIR=" + scratch.string(),
                                     "PATH=/usr/bin:/bin", "CUDA_CACHE_DISABLE=1"};
    for (const char* name : {"LANG", "LC_ALL", "TZ", "CUDA_VISIBLE_DEVICES", "CUDA_DEVICE_ORDER"}) {
        if (const char* value = std::getenv(name)) {
            entries.push_back(std::string(name) + "=" + value);
        }
    }
    entries.insert(entries.end(), request.environment.begin(), request.environment.end());
    return entries;
}

}  // namespace

fs::path ownFolder(const Request& request) {
    return request.sources.empty() ? fs::path() : folderOf(request.sources.front());
}

void confineCompiler(const Request& request) {
    if (request.unconfined) {
        return;
    }
    FileRights rights = commonRights(request);
    for (const char* variable : {"CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH"}) {
        appendSearchPath(rights.readable, variable);
    }
    if (std::error_code ignored; !cacheFolder().empty()) {
        fs::create_directories(rights.writable.emplace_back(cacheFolder() / "headers"), ignored);
    }
    confineFiles(rights);
    restrictCalls(Role::Compiler);
}

void confineRun(const Request& request, const fs::path& scratch) {
    if (request.unconfined) {
        for (const std::string& entry : request.environment) {
            const auto [name, value] = StringRef(entry).split('=');
            setenv(name.str().c_str(), value.str().c_str(), 1);
        }
        return;
    }
    FileRights rights = commonRights(request);
    append(rights.readable, {"/dev/zero", "/dev/random", "/dev/urandom", "/dev/stdin", "/proc/self",
                             "/proc/cpuinfo", "/proc/meminfo", "/sys/devices/system/cpu"});
    // A folder as stdin would open all that is in it.
    if (std::error_code ignored; fs::is_directory("/dev/stdin", ignored)) {
        std::erase(rights.readable, "/dev/stdin");
    }
    rights.writable = {scratch, request.ptxFolder};
    if (usesGpu(request)) {
        addGpu(rights);
    }
    confineFiles(rights);
    replaceEnvironment(environmentOf(request, scratch));
}

void explainRefusal(Finding& error) {
    StringRef name = error.message;
    fs::path path;
    if (name.consume_front("cannot open file '") && name.consume_back("': Permission denied")) {
        path = name.str();
    } else if (name.consume_front("'") && name.consume_back("' file not found")) {
        // So #embed speaks of any file that it cannot open.
        path = fs::path(error.file).parent_path() / name.str();
    }
    std::error_code ignored;
    if (!fs::is_regular_file(path, ignored) || access(path.c_str(), R_OK) != 0) {
        return;
    }
    error.deniedPath = fs::canonical(path, ignored);
    Words words = wording::refusedInclude(error.deniedPath);
    error.message = std::move(words.message);
    error.explanation = std::move(words.explanation);
}

}  // namespace warplens
