// The device-wide algorithms of thrust and cub, over enough elements for several blocks.
// emulator only
#include <algorithm>
#include <cub/device/device_histogram.cuh>
#include <cub/device/device_reduce.cuh>
#include <cub/device/device_scan.cuh>
#include <numeric>
#include <thrust/copy.h>
#include <thrust/count.h>
#include <thrust/device_vector.h>
#include <thrust/extrema.h>
#include <thrust/scan.h>
#include <thrust/sort.h>
#include <thrust/transform_reduce.h>
#include <vector>

#include "expect.h"

template <typename T> std::vector<T> onHost(const thrust::device_vector<T>& values) {
    std::vector<T> copy(values.size());
    thrust::copy(values.begin(), values.end(), copy.begin());
    return copy;
}

/// cub is called twice: for the size of its scratch memory, and then to work.
template <typename Call> void withScratch(Call call) {
    size_t bytes = 0;
    void* scratch = nullptr;
    call(scratch, bytes);
    cudaMalloc(&scratch, bytes);
    EXPECT(call(scratch, bytes) == cudaSuccess);
    cudaFree(scratch);
}

int main() {
    const int n = 20000;
    std::vector<int> in(n), want(n);
    for (int i = 0; i < n; ++i) in[i] = i * 7919 % 1000;
    const thrust::device_vector<int> values(in.begin(), in.end());
    thrust::device_vector<int> out(n);
    const auto isOdd = [] __host__ __device__(int v) { return v % 2 != 0; };

    thrust::inclusive_scan(values.begin(), values.end(), out.begin());
    std::partial_sum(in.begin(), in.end(), want.begin());
    EXPECT(onHost(out) == want);
    const int total = want.back();

    EXPECT(thrust::copy_if(values.begin(), values.end(), out.begin(), isOdd) - out.begin() == n / 2);
    std::copy_if(in.begin(), in.end(), want.begin(), isOdd);
    EXPECT(onHost(out) == want);
    EXPECT(thrust::count_if(values.begin(), values.end(), isOdd) == n / 2);
    EXPECT(*thrust::max_element(values.begin(), values.end()) == 999);

    want = in;
    std::sort(want.begin(), want.end());
    thrust::device_vector<float> keys = values;
    out = values;
    thrust::sort_by_key(keys.begin(), keys.end(), out.begin());
    EXPECT(onHost(out) == want);
    out = values;
    thrust::sort(out.begin(), out.end(), [] __host__ __device__(int a, int b) { return a < b; });
    EXPECT(onHost(out) == want);

    const int* from = thrust::raw_pointer_cast(values.data());
    int* to = thrust::raw_pointer_cast(out.data());
    withScratch([&](void* s, size_t& bytes) { return cub::DeviceReduce::Sum(s, bytes, from, to, n); });
    EXPECT(out[0] == total);
    withScratch([&](void* s, size_t& bytes) {
        return cub::DeviceHistogram::HistogramEven(s, bytes, from, to, 11, 0, 1000, n);
    });
    EXPECT(out[0] == n / 10 && out[9] == n / 10);
    thrust::device_vector<double> sums(n, 0.5);
    double* halves = thrust::raw_pointer_cast(sums.data());
    withScratch([&](void* s, size_t& bytes) { return cub::DeviceScan::ExclusiveSum(s, bytes, halves, n); });
    EXPECT(sums[n - 1] == (n - 1) * 0.5);
    return verdict();
}
