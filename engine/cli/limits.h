// What a child may use before it is ended. docs/sandbox.md lists them for users.
#pragma once

#include "engine/model/model.h"
#include "engine/sandbox/child.h"
#include "engine/sandbox/scratch_folder.h"

#include <chrono>

namespace warplens::limits {

inline constexpr std::chrono::seconds compileTime(180);
/// For a run that has been asked to stop, to send its last report.
inline constexpr std::chrono::seconds timeToStop(1);
/// How often clocks and memory are looked at.
inline constexpr int watchMilliseconds = 20;
inline constexpr size_t scratchEntries = 10'000;
inline constexpr size_t findings = 1000;

uint64_t runBytes(const Request& request);
/// For each side.
uint64_t compileBytes(const Request& request);

/// Looks at what a child uses, no more often than is needed.
class Watch {
public:
    /// The sentence for a limit that the run has passed. `heldBytes` are kept on its behalf.
    std::optional<std::string> excessOfRun(const Child& child, const Request& request,
                                           const ScratchFolder& scratch, uint64_t heldBytes);
    std::optional<std::string> excessOfCompiler(const Child& child, uint64_t mostBytes);

private:
    using Clock = std::chrono::steady_clock;

    bool isDue();

    Clock::time_point start = Clock::now();
    Clock::time_point lastLook = start;
};

/// The sentence for a scratch folder that holds too much.
std::optional<std::string> excessOfFiles(const ScratchFolder::Contents& contents);

}  // namespace warplens::limits
