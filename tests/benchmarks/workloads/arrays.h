// What the workloads share: their size from the command line, and arrays whose bytes are counted.
#pragma once

#include <cstdio>
#include <cstdlib>
#include <vector>

inline size_t arrayBytes = 0;

inline int sizeFrom(int count, char** arguments) {
    return count > 1 ? atoi(arguments[1]) : 4096;
}

inline int blocksFor(int threads) {
    return (threads + 255) / 256;
}

/// On both sides.
template <typename T> struct Array {
    explicit Array(size_t count) : host(count) {
        for (size_t i = 0; i < count; ++i) {
            host[i] = static_cast<T>(i * 7919 % 251);
        }
        cudaMalloc(&device, count * sizeof(T));
        cudaMemcpy(device, host.data(), count * sizeof(T), cudaMemcpyHostToDevice);
        arrayBytes += 2 * count * sizeof(T);
    }
    ~Array() { cudaFree(device); }

    /// Ends the output with the bytes of all arrays.
    void report() {
        cudaMemcpy(host.data(), device, host.size() * sizeof(T), cudaMemcpyDeviceToHost);
        double sum = 0;
        for (const T value : host) {
            sum += value;
        }
        printf("%g\n%zu\n", sum, arrayBytes);
    }

    std::vector<T> host;
    T* device = nullptr;
};
