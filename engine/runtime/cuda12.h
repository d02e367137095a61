// For programs that are compiled with CUDA 12's headers. The runtime is built with those of 13,
// which lay a few structs out differently.
#pragma once

#include <array>
#include <cstdint>
#include <driver_types.h>

namespace warplens {

inline constexpr int clockKilohertz = 1'410'000;
inline constexpr int memoryClockKilohertz = 1'215'000;

using Cuda12DeviceProp = std::array<uint64_t, 1032 / sizeof(uint64_t)>;

Cuda12DeviceProp inCuda12Layout(const cudaDeviceProp& all);

/// All of CUDA 12's cudaPointerAttributes, and the part of 13's that means anything.
struct PointerAttributes {
    cudaMemoryType type;
    int device;
    void* devicePointer;
    void* hostPointer;
};

}  // namespace warplens
