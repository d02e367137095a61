#include "engine/sandbox/confinement.h"

#include "engine/sandbox/system_call.h"

#include <algorithm>
#include <array>
#include <cstring>
#include <fcntl.h>
#include <linux/capability.h>
#include <linux/landlock.h>
#include <linux/seccomp.h>
#include <set>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

namespace warplens {

namespace fs = std::filesystem;

namespace {

constexpr uint64_t reading = LANDLOCK_ACCESS_FS_READ_FILE | LANDLOCK_ACCESS_FS_READ_DIR;
/// Of Landlock 3, which the system's headers may not know yet.
constexpr uint64_t truncating = uint64_t{1} << 14;
constexpr uint64_t changing = reading | LANDLOCK_ACCESS_FS_WRITE_FILE | truncating;
constexpr uint64_t making = LANDLOCK_ACCESS_FS_MAKE_REG | LANDLOCK_ACCESS_FS_MAKE_DIR |
                            LANDLOCK_ACCESS_FS_REMOVE_FILE | LANDLOCK_ACCESS_FS_REMOVE_DIR |
                            LANDLOCK_ACCESS_FS_REFER;
constexpr uint64_t ofPlainFiles = changing & ~LANDLOCK_ACCESS_FS_READ_DIR;

/// All of a version's rights over files, up to truncation. The later ones are the call filter's.
uint64_t rightsOf(int version) {
    constexpr int ofFirstVersion = 13;
    return (uint64_t{1} << (ofFirstVersion - 1 + std::min(version, 3))) - 1;
}

class Ruleset {
public:
    Ruleset()
        : known(rightsOf(landlockVersion())),
          descriptor(checked(syscall(SYS_landlock_create_ruleset, &known, sizeof known, 0),
                             "cannot start the sandbox")) {}
    Ruleset(const Ruleset&) = delete;
    Ruleset& operator=(const Ruleset&) = delete;
    ~Ruleset() { close(descriptor); }

    void grant(const fs::path& path, uint64_t rights) const {
        const int opened = open(path.c_str(), O_PATH | O_CLOEXEC);
        if (struct stat status{}; opened >= 0 && fstat(opened, &status) == 0) {
            const landlock_path_beneath_attr rule{
                rights & known & (S_ISDIR(status.st_mode) ? UINT64_MAX : ofPlainFiles), opened};
            // Where this fails, as it does for a pipe, nothing is granted.
            syscall(SYS_landlock_add_rule, descriptor, LANDLOCK_RULE_PATH_BENEATH, &rule, 0);
            close(opened);
        }
    }

    /// Landlock has no exceptions, so a folder with a hidden part is granted entry by entry.
    /// All paths are canonical.
    void grantReading(const fs::path& path, const std::set<fs::path>& hidden) const {
        // In the set's order, what lies in a folder comes straight after it.
        const auto part = hidden.lower_bound(path);
        if (part == hidden.end() || !liesIn(*part, path)) {
            grant(path, reading);
            return;
        }
        if (*part == path) {
            return;
        }
        std::error_code ignored;
        for (const fs::directory_entry& entry : fs::directory_iterator(path, ignored)) {
            if (!entry.is_symlink(ignored)) {
                grantReading(entry.path(), hidden);
            }
        }
    }

    void enforce() const {
        checked(prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0), "cannot start the sandbox");
        checked(syscall(SYS_landlock_restrict_self, descriptor, 0), "cannot start the sandbox");
    }

private:
    uint64_t known;
    int descriptor;
};

void dropPrivileges() {
    __user_cap_header_struct header{_LINUX_CAPABILITY_VERSION_3, 0};
    const std::array<__user_cap_data_struct, _LINUX_CAPABILITY_U32S_3> none{};
    checked(syscall(SYS_capset, &header, none.data()), "cannot give up privileges");
}

}  // namespace

int landlockVersion() {
    return std::max<int>(
        syscall(SYS_landlock_create_ruleset, nullptr, 0, LANDLOCK_CREATE_RULESET_VERSION), 0);
}

std::optional<std::string> sandboxProblem() {
    if (landlockVersion() == 0) {
        return "This computer's kernel does not offer Landlock, which the sandbox needs (Linux "
               "5.13 or later, with Landlock switched on).";
    }
    // A kernel that has filters objects only to the missing address.
    if (syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, 0, nullptr) != -1 || errno != EFAULT) {
        return "This computer's kernel does not offer seccomp filters, which the sandbox needs.";
    }
    return std::nullopt;
}

void confineFiles(const FileRights& rights) {
    std::error_code ignored;
    std::set<fs::path> hidden;
    for (const fs::path& path : rights.hidden) {
        if (fs::path real = fs::canonical(path, ignored); !real.empty()) {
            hidden.insert(std::move(real));
        }
    }
    const Ruleset rules;
    for (const fs::path& path : rights.readable) {
        rules.grantReading(hidden.empty() ? path : fs::canonical(path, ignored), hidden);
    }
    for (const fs::path& path : rights.writable) {
        rules.grant(path, changing | making);
    }
    for (const fs::path& path : rights.devices) {
        rules.grant(path, changing);
    }
    rules.enforce();
    dropPrivileges();
}

void replaceEnvironment(const std::vector<std::string>& entries) {
    for (char** entry = environ; entry != nullptr && *entry != nullptr; ++entry) {
        explicit_bzero(*entry, std::strlen(*entry));
    }
    clearenv();
    for (const std::string& entry : entries) {
        if (const size_t equals = entry.find('='); equals != std::string::npos) {
            setenv(entry.substr(0, equals).c_str(), entry.c_str() + equals + 1, 1);
        }
    }
}

bool liesIn(const fs::path& path, const fs::path& folder) {
    return !folder.empty() && std::ranges::mismatch(folder, path).in1 == folder.end();
}

}  // namespace warplens
