// Lets a program check itself, on either side: main ends with `return verdict();`.
#pragma once

#include <cstdio>

__device__ int failedOnDevice;
static int failedOnHost;

__host__ __device__ inline bool failure(int line, const char* condition) {
#ifdef __CUDA_ARCH__
    const int earlier = atomicAdd(&failedOnDevice, 1);
#else
    const int earlier = failedOnHost++;
#endif
    return earlier < 40 && printf("line %d: not %s\n", line, condition) != 0;
}

#define EXPECT(...) (!(__VA_ARGS__) && failure(__LINE__, #__VA_ARGS__))

inline int verdict() {
    int failed = 0;
    EXPECT(cudaGetLastError() == cudaSuccess);
    EXPECT(cudaMemcpyFromSymbol(&failed, failedOnDevice, sizeof failed) == cudaSuccess);
    return failed + failedOnHost != 0 ? 1 : 0;
}
