#include "engine/sandbox/usage.h"

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <sched.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

namespace warplens {

namespace fs = std::filesystem;

namespace {

uint64_t namelessBytesOf(const fs::path& process) {
    struct stat file{};
    uint64_t bytes = 0;
    std::error_code error;
    for (fs::directory_iterator entry(process / "fd", error), end; entry != end;
         entry.increment(error)) {
        if (stat(entry->path().c_str(), &file) == 0 && S_ISREG(file.st_mode) &&
            file.st_nlink == 0 && entry->path().filename() != "0") {
            bytes += file.st_blocks * uint64_t{512};
        }
    }
    return bytes;
}

/// The least of the caps on this process's control group and on those above it.
uint64_t groupMemory() {
    uint64_t least = UINT64_MAX;
    std::ifstream groups("/proc/self/cgroup");
    for (std::string line; std::getline(groups, line);) {
        const bool isUnified = line.starts_with("0::");
        if (!isUnified && line.find(":memory:") == std::string::npos) {
            continue;
        }
        const std::string root = isUnified ? "/sys/fs/cgroup" : "/sys/fs/cgroup/memory";
        const char* file = isUnified ? "/memory.max" : "/memory.limit_in_bytes";
        for (fs::path group = line.substr(line.find(":/") + 1);; group = group.parent_path()) {
            if (uint64_t cap = 0; std::ifstream(root + group.string() + file) >> cap) {
                least = std::min(least, cap);
            }
            if (!group.has_relative_path()) {
                break;
            }
        }
    }
    return least;
}

}  // namespace

Usage usageOf(int process) {
    const fs::path folder = "/proc/" + std::to_string(process);
    Usage usage{.namelessBytes = namelessBytesOf(folder)};
    std::ifstream status(folder / "status");
    for (std::string line; std::getline(status, line);) {
        const auto number = [&] { return std::stoull(line.substr(line.find(':') + 1)); };
        if (line.starts_with("VmRSS:") || line.starts_with("VmSwap:") ||
            line.starts_with("VmPTE:")) {
            usage.memoryBytes += number() << 10;
        } else if (line.starts_with("Threads:")) {
            usage.threads = number();
        }
    }
    return usage;
}

uint64_t availableMemory() {
    static const uint64_t bytes = [] {
        rlimit addresses{RLIM_INFINITY, RLIM_INFINITY};
        getrlimit(RLIMIT_AS, &addresses);
        return std::min({static_cast<uint64_t>(sysconf(_SC_PHYS_PAGES)) * sysconf(_SC_PAGESIZE),
                         groupMemory(), addresses.rlim_cur});
    }();
    return bytes;
}

unsigned availableProcessors() {
    cpu_set_t allowed;
    return sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : 1;
}

}  // namespace warplens
