#include "engine/cli/limits.h"

#include <fmt/format.h>

namespace warplens::limits {
namespace {

constexpr uint64_t scratchBytes = uint64_t{1} << 30;
/// The program's own are fibers, and do not count.
constexpr uint64_t systemThreads = 1024;

}  // namespace

uint64_t runBytes(const Request& request) {
    const uint64_t spare = availableMemory() / 4 * 3;
    return request.memoryMegabytes != 0 ? uint64_t{request.memoryMegabytes} << 20 : spare;
}

uint64_t compileBytes(const Request& request) {
    // Thrust takes 400 MB, so a tight limit on the run leaves the compiler that much and more.
    constexpr uint64_t least = uint64_t{1} << 30;
    constexpr uint64_t most = uint64_t{4} << 30;
    return std::min(std::clamp(runBytes(request) / 2, least, most), availableMemory() / 8 * 3);
}

bool Watch::isDue() {
    const Clock::time_point now = Clock::now();
    if (now - lastLook < std::chrono::milliseconds(watchMilliseconds / 2)) {
        return false;
    }
    lastLook = now;
    return true;
}

std::optional<std::string> Watch::excessOfRun(const Child& child, const Request& request,
                                              const ScratchFolder& scratch, uint64_t heldBytes) {
    if (!isDue()) {
        return std::nullopt;
    }
    const Usage usage = child.usage();
    if (usage.memoryBytes + heldBytes > runBytes(request)) {
        return fmt::format("The memory limit of {} MB was reached.", runBytes(request) >> 20);
    }
    if (usage.threads > systemThreads) {
        return fmt::format("The limit of {} system threads was reached.", systemThreads);
    }
    ScratchFolder::Contents contents = scratch.contents(scratchEntries);
    contents.bytes += usage.namelessBytes;
    return excessOfFiles(contents);
}

std::optional<std::string> Watch::excessOfCompiler(const Child& child, uint64_t mostBytes) {
    if (!isDue()) {
        return std::nullopt;
    }
    if (lastLook - start > compileTime) {
        return fmt::format("Compiling took more than {} seconds.", compileTime.count());
    }
    if (child.usage().memoryBytes > mostBytes) {
        return fmt::format("Compiling took more than {} MB of memory. A template or a macro may "
                           "be expanding without end.",
                           mostBytes >> 20);
    }
    return std::nullopt;
}

std::optional<std::string> excessOfFiles(const ScratchFolder::Contents& contents) {
    if (contents.bytes > scratchBytes) {
        return fmt::format("The limit of {} MB of written files was reached.", scratchBytes >> 20);
    }
    if (contents.entries > scratchEntries) {
        return "The program made too many files, or folders nested too deep.";
    }
    return std::nullopt;
}

}  // namespace warplens::limits
