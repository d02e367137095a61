// What a child may use before it is ended.
#pragma once

#include "engine/sandbox/child.h"

#include <chrono>

namespace warplens::limits {

inline constexpr std::chrono::seconds compileTime(120);
/// For a run that has been asked to stop, to send its last report.
inline constexpr std::chrono::seconds timeToStop(1);
/// How often clocks and memory are looked at.
inline constexpr int watchMilliseconds = 20;

inline uint64_t residentBytes() {
    return installedMemory() / 4 * 3;
}

}  // namespace warplens::limits
