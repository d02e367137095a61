// C++20 on both sides, with vector types, lambdas, function pointers and the device's heap.
// options: -std=c++20
#include <concepts>
#include <future>
#include <nvtx3/nvToolsExt.h>
#include <cuda_profiler_api.h>
#include <omp.h>
#include <span>
#include <stdexcept>
#include <thread>
#include <vector>

#include "expect.h"

struct Buffer {
    explicit Buffer(size_t count) {
        if (count == 0) throw std::invalid_argument("empty");
        cudaMallocManaged(&data, count * sizeof(float4));
    }
    ~Buffer() { cudaFree(data); }
    float4* data = nullptr;
};
static Buffer early(64);

template <typename Body> __global__ void forEach(Body body) { body(threadIdx.x); }

template <std::integral T> __device__ T twice(T x) { return 2 * x; }
__device__ int fibonacci(int n) { return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2); }
__device__ int (*operations[])(int) = {twice<int>, fibonacci};

struct Counted {
    __device__ ~Counted() { ++*ends; }
    int* ends;
};

__global__ void features(int n) {
    const int t = threadIdx.x;
    EXPECT(operations[t % 2](10) == (t % 2 ? 55 : 20));
    int ends = 0;
    Counted* many = new Counted[n + t];
    for (int i = 0; i < n + t; ++i) many[i].ends = &ends;
    delete[] many;
    EXPECT(ends == n + t);
    const auto [x, y, z] = make_uchar3(t, 255, 1);
    EXPECT(x == t && y + z == 256 && (t <=> 99) < 0);
    struct {
        unsigned low : 3, high : 21;
        bool after;
    } packed;
    packed.low = 1, packed.high = 1 << 20;
    packed.high += t;
    EXPECT(packed.low == 1 && packed.high == (1 << 20) + t);
    void* large = t == 0 ? malloc(10 << 20) : nullptr;
    EXPECT((large != nullptr) == (t == 0) && malloc(1 << 30) == nullptr);
    free(large);
    const double2 pair{.x = 1.5, .y = double(t)};
    EXPECT(pair.x + pair.y == t + 1.5);
}

int main() {
    cudaDeviceSetLimit(cudaLimitMallocHeapSize, 32 << 20);
    cudaProfilerStart();
    nvtxRangePush("everything");
    try {
        Buffer none(0);
        EXPECT(false);
    } catch (const std::invalid_argument&) {
    }
    float4* points = early.data;
    std::thread([=] { forEach<<<1, 64>>>([=] __device__(int i) { points[i] = make_float4(i, 1, 2, 3); }); }).join();
    auto sum = std::async(std::launch::async, [=] {
        cudaDeviceSynchronize();
        float total = 0;
#pragma omp parallel for reduction(+ : total)
        for (const float4& point : std::span(points, 64)) total += point.x + point.w;
        return total;
    });
    EXPECT(sum.get() == 2016 + 192 && omp_get_thread_num() == 0);
    features<<<1, 4>>>(3);
    nvtxRangePop();
    cudaProfilerStop();
    return verdict();
}
