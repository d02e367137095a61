// The sizes that a GPU accepts for a launch.
#pragma once

#include "engine/checks/findings.h"
#include "engine/model/occupancy.h"

#include <optional>

namespace warplens {

namespace limits {
inline constexpr uint32_t threadsPerBlock = 1024;
inline constexpr Dim3 block{1024, 1024, 64};
inline constexpr Dim3 grid{INT32_MAX, 65'535, 65'535};
inline constexpr uint64_t sharedBytes = 48 << 10;
/// With cudaFuncSetAttribute.
inline constexpr uint64_t sharedBytesOnRequest = 163 << 10;
inline constexpr uint32_t multiprocessors = 8;
}  // namespace limits

/// Why the launch is refused, if it is.
std::optional<Words> launchProblem(std::string_view kernel, const Shape& shape,
                                   uint64_t staticSharedBytes, uint64_t sharedLimit,
                                   uint32_t mostThreads = limits::threadsPerBlock);

}  // namespace warplens
