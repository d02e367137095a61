// Stands in for the toolkit's header, which NVIDIA's wheels for the compiler do not hold.
#pragma once

#include <driver_types.h>

static inline cudaError_t cudaProfilerStart(void) {
    return cudaSuccess;
}

static inline cudaError_t cudaProfilerStop(void) {
    return cudaSuccess;
}
