#include "engine/cli/doctor.h"

#include "engine/cli/card_finder.h"
#include "engine/cli/carry_out.h"
#include "engine/cli/job.h"
#include "engine/cli/terminal_text.h"
#include "engine/frontend/toolkit.h"
#include "engine/sandbox/confinement.h"

#include <fmt/format.h>

#include <cstring>
#include <unistd.h>

namespace warplens {

namespace fs = std::filesystem;

namespace {

/// It needs all three sets of headers, both compilers and the run, and has one overrun.
constexpr const char* trialSource = R"(#include <cstdio>
#include <vector>
__global__ void fill(int* cells) { cells[threadIdx.x] = 1; }
int main() {
    int* cells;
    cudaMalloc(&cells, 3 * sizeof(int));
    fill<<<1, 4>>>(cells);
    cudaFree(cells);
})";

/// Limited: warplens works, but for something.
enum class Health : uint8_t { Good, Limited, Bad };

bool tell(Health health, std::string_view part, const std::string& state,
          std::string_view remedy = {}) {
    static constexpr std::array signs{"ok", "note", "FAIL"};
    fmt::print("{:5}{:14}{}\n", signs.at(static_cast<size_t>(health)), part, printable(state));
    if (!remedy.empty()) {
        fmt::print("{:19}{}\n", "", remedy);
    }
    return health != Health::Bad;
}

bool lookAtToolkit() {
    if (toolkitFolder().empty()) {
        return tell(Health::Bad, "CUDA headers", "No CUDA Toolkit 12 or 13 was found.",
                    "Run warplens-check --get-headers, or set CUDA_PATH to a toolkit.");
    }
    const int version = toolkitVersion(toolkitFolder());
    return tell(
        Health::Good, "CUDA headers",
        fmt::format("{}.{} in {}", version / 1000, version % 1000 / 10, toolkitFolder().string()));
}

bool lookAtSystemHeaders() {
    std::error_code ignored;
    if (!bundledHeaders().empty()) {
        return tell(Health::Good, "C++ headers", bundledHeaders());
    }
    if (fs::exists("/usr/include/stdio.h", ignored) && fs::exists("/usr/include/c++", ignored)) {
        return tell(Health::Good, "C++ headers", "/usr/include");
    }
    return tell(Health::Bad, "C++ headers", "The C and C++ libraries' headers are missing.",
                "On Debian and Ubuntu: sudo apt install g++");
}

bool lookAtSandbox(const Request& options) {
    if (options.unconfined) {
        return tell(Health::Limited, "sandbox", "Switched off: programs have all your rights.");
    }
    if (const auto problem = sandboxProblem()) {
        return tell(Health::Bad, "sandbox", *problem,
                    "Update the kernel (under WSL2: wsl --update), or add --no-sandbox for "
                    "programs that you trust.");
    }
    return tell(Health::Good, "sandbox", fmt::format("Landlock {} and seccomp", landlockVersion()));
}

void lookAtCache() {
    const fs::path folder = cacheFolder();
    std::error_code ignored;
    fs::create_directories(folder, ignored);
    if (access(folder.c_str(), W_OK) == 0) {
        tell(Health::Good, "cache", folder);
    } else {
        tell(Health::Limited, "cache", "It cannot be written, so each check takes a second more.",
             "Set XDG_CACHE_HOME to a folder of yours.");
    }
}

bool tryChecking(const Request& options, bool onGpu) {
    Request request;
    request.sources = {{{}, "trial.cu", trialSource}};
    request.unconfined = options.unconfined;
    request.onGpu = onGpu;
    aimAtCard(request);
    Report report;
    Job job(request, std::make_shared<Compilation>(request), {}, [&](const Answer& answer) {
        if (const Report* latest = answer.body.AsReport()) {
            report = *latest;
        }
    });
    carryOut(job);
    const char* part = onGpu ? "GPU trial" : "trial";
    if (report.status == Status::Finished &&
        std::ranges::count(report.findings, "out-of-bounds", &Finding::kind) == 1) {
        return tell(Health::Good, part, "A program was compiled and run, and its mistake found.");
    }
    const bool hasMessage = report.reason.empty() && !report.findings.empty();
    return tell(onGpu ? Health::Limited : Health::Bad, part,
                hasMessage ? report.findings.front().message : report.reason);
}

}  // namespace

int doctor(const Request& options) {
    fmt::print("warplens-check {}, with its files in {}\n", WARPLENS_VERSION,
               printable(dataFolder().string()));
    const std::array parts{lookAtToolkit(), lookAtSystemHeaders(), lookAtSandbox(options)};
    lookAtCache();
    // The children must not inherit what is waiting to be printed.
    std::fflush(stdout);
    const bool works = std::ranges::all_of(parts, std::identity()) && tryChecking(options, false);
    std::fflush(stdout);
    if (const Card& card = localCard(); !card.problem.empty()) {
        tell(Health::Limited, "GPU", card.problem, "Only --device gpu and --repeat need one.");
    } else if (tell(Health::Good, "GPU", fmt::format("{}, sm_{}", card.name, card.architecture)) &&
               works) {
        std::fflush(stdout);
        tryChecking(options, true);
    }
    return works ? 0 : 1;
}

int getHeaders() {
    const fs::path script = dataFolder() / "get-cuda-headers";
    execl(script.c_str(), script.c_str(), fetchedToolkitFolder().c_str(), nullptr);
    fmt::print(stderr, "warplens-check: cannot run {}: {}\n", script.string(),
               std::strerror(errno));
    return 1;
}

}  // namespace warplens
