#include "engine/sandbox/overlay.h"

#include "engine/sandbox/confinement.h"

#include <cstring>
#include <dlfcn.h>
#include <fcntl.h>
#include <fstream>
#include <sys/syscall.h>
#include <unistd.h>

namespace warplens {

namespace fs = std::filesystem;

namespace {

/// Look opens nothing. Update keeps what a file held, and Replace does not.
enum class Use : uint8_t { Look, Read, Update, Replace, Remove };

struct Overlay {
    fs::path base;
    fs::path scratch;
    RefusalListener tell;
};

/// Never destroyed: the program's exit handlers still open files.
const Overlay* overlay = nullptr;

fs::path wholePath(const char* path) {
    std::error_code ignored;
    return fs::absolute(path, ignored).lexically_normal();
}

/// Gives the path to use instead; empty where `path` stays. Whole paths always do, so that the
/// file functions can be used in here.
std::string redirect(const char* path, Use use) {
    if (overlay == nullptr || overlay->scratch.empty() || path == nullptr || *path == '/' ||
        *path == '\0') {
        return {};
    }
    const fs::path real = wholePath(path);
    if (!liesIn(real, overlay->base) || liesIn(real, overlay->scratch)) {
        return {};
    }
    const fs::path own = overlay->scratch / real.lexically_relative(overlay->base);
    std::error_code ignored;
    if (fs::is_directory(real, ignored)) {
        return {};
    }
    if (fs::exists(own, ignored)) {
        return own;
    }
    if (use != Use::Update && use != Use::Replace) {
        return {};
    }
    if (fs::is_directory(real.parent_path(), ignored)) {
        fs::create_directories(own.parent_path(), ignored);
    }
    if (use == Use::Update && fs::exists(real, ignored)) {
        const std::ifstream before(real);
        if (!before) {
            return {};
        }
        std::ofstream(own) << before.rdbuf();
    }
    return own;
}

/// The GPU's driver tries files too, and does without. The program's code is in no library.
bool isProgram(const void* caller) {
    Dl_info library;
    return dladdr(caller, &library) == 0 || std::strstr(library.dli_fname, "libstdc++") != nullptr;
}

void noteFailure(const char* path, Use use, const void* caller) {
    if (overlay == nullptr || errno != EACCES || use == Use::Look || !isProgram(caller)) {
        return;
    }
    // Landlock does not bind this call, which so tells its refusals from the file's own.
    if (use != Use::Read || syscall(SYS_access, path, R_OK) == 0) {
        overlay->tell(wholePath(path), use != Use::Read);
    }
    errno = EACCES;
}

bool hasFailed(int result) {
    return result < 0;
}

bool hasFailed(const void* result) {
    return result == nullptr;
}

/// Calls the C library's function of this name.
template <typename Result, typename... Rest>
Result pass(const char* name, Use use, const void* caller, const char* path, Rest... rest) {
    const auto call = reinterpret_cast<Result (*)(const char*, ...)>(dlsym(RTLD_NEXT, name));
    const int errorBefore = errno;
    const std::string other = redirect(path, use);
    errno = errorBefore;
    const Result result = call(other.empty() ? path : other.c_str(), rest...);
    if (hasFailed(result)) {
        noteFailure(path, use, caller);
    }
    return result;
}

Use useOf(const char* mode) {
    if (*mode == 'w') {
        return Use::Replace;
    }
    return *mode == 'a' || std::strchr(mode, '+') != nullptr ? Use::Update : Use::Read;
}

Use useOf(int flags) {
    if ((flags & O_TRUNC) != 0) {
        return Use::Replace;
    }
    return (flags & (O_ACCMODE | O_CREAT)) != 0 ? Use::Update : Use::Read;
}

}  // namespace

void overlayWorkingFolder(const fs::path& scratch, RefusalListener listener) {
    std::error_code ignored;
    overlay = std::make_unique<Overlay>(fs::current_path(ignored), scratch, std::move(listener))
                  .release();
}

// Each defines the C library's symbol under a name of its own, which no header has declared.
// The second and third arguments are passed on as they came, whether or not the function takes
// them.
#define WARPLENS_OVERLAY(Result, name, Second, use)                                                \
    Result overlaid_##name(const char* path, Second second, void* third) asm(#name);               \
    Result overlaid_##name(const char* path, Second second, void* third) {                         \
        return pass<Result>(#name, use, __builtin_return_address(0), path, second, third);         \
    }

// NOLINTBEGIN(misc-use-internal-linkage, readability-identifier-naming)
WARPLENS_OVERLAY(void*, fopen, const char*, useOf(second))
WARPLENS_OVERLAY(void*, fopen64, const char*, useOf(second))
WARPLENS_OVERLAY(void*, freopen, const char*, useOf(second))
WARPLENS_OVERLAY(void*, freopen64, const char*, useOf(second))
WARPLENS_OVERLAY(int, open, int, useOf(second))
WARPLENS_OVERLAY(int, open64, int, useOf(second))
WARPLENS_OVERLAY(int, creat, int, Use::Replace)
WARPLENS_OVERLAY(int, mkdir, int, Use::Replace)
WARPLENS_OVERLAY(int, remove, int, Use::Remove)
WARPLENS_OVERLAY(int, unlink, int, Use::Remove)
WARPLENS_OVERLAY(int, rmdir, int, Use::Remove)
WARPLENS_OVERLAY(void*, opendir, int, Use::Read)
WARPLENS_OVERLAY(int, chdir, int, Use::Look)
WARPLENS_OVERLAY(int, access, int, Use::Look)
WARPLENS_OVERLAY(int, stat, void*, Use::Look)
WARPLENS_OVERLAY(int, lstat, void*, Use::Look)

int overlaidRename(const char* from, const char* to) asm("rename");
int overlaidRename(const char* from, const char* to) {
    const std::string other = redirect(to, Use::Replace);
    return pass<int>("rename", Use::Remove, __builtin_return_address(0), from,
                     other.empty() ? to : other.c_str());
}

/// The C library's would use /tmp, whatever TMPDIR says.
void* overlaidTmpfile() asm("tmpfile");
void* overlaidTmpfile() {
    if (overlay == nullptr) {
        return reinterpret_cast<void* (*)()>(dlsym(RTLD_NEXT, "tmpfile"))();
    }
    std::string name = overlay->scratch / "XXXXXX";
    const int descriptor = mkstemp(name.data());
    syscall(SYS_unlink, name.c_str());
    return fdopen(descriptor, "w+");
}
// NOLINTEND(misc-use-internal-linkage, readability-identifier-naming)

}  // namespace warplens
