// What the usual check macros do: report a failed call and end the program.
#pragma once

#include <cuda_runtime.h>
#include <stdlib.h>

namespace __warplens {

// Named apart from the C library's own, so that <stdio.h> need not be included.
extern "C" int printToDescriptor(int descriptor, const char* format, ...) __asm__("dprintf");

__attribute__((always_inline, nodebug)) inline cudaError_t
check(const char* file, int line, cudaError_t error, const char* what = "CUDA error") {
    if (error != cudaSuccess) {
        printToDescriptor(2, "%s:%d: %s: %s\n", file, line, what, cudaGetErrorString(error));
        exit(EXIT_FAILURE);
    }
    return error;
}

// The macros that take a message, or nothing, look at the last error.
__attribute__((always_inline, nodebug)) inline void check(const char* file, int line,
                                                          const char* what = "CUDA error") {
    check(file, line, cudaGetLastError(), what);
}

}  // namespace __warplens
