// libcu++: atomics that count, and ones that hand data to another block.
#include <cuda/atomic>
#include <cuda/std/array>
#include <cuda/std/complex>

#include "expect.h"

__device__ cuda::atomic<int, cuda::thread_scope_device> count, ready;
__device__ cuda::std::atomic<unsigned char> small;
__device__ float total;
__device__ int message, guarded;
__device__ cuda::std::atomic_flag lock;

__global__ void share() {
    __shared__ int greatest;
    if (threadIdx.x == 0) greatest = 0;
    __syncthreads();
    cuda::atomic_ref<int, cuda::thread_scope_block>(greatest).fetch_max(threadIdx.x, cuda::memory_order_relaxed);
    cuda::atomic_ref<float, cuda::thread_scope_device>(total).fetch_add(0.5f);
    ++count;
    small += 1;
    __syncthreads();
    EXPECT(greatest == 63);
    if (threadIdx.x == 0 && blockIdx.x == 1) {
        message = 42;
        ready.store(1, cuda::memory_order_release);
    } else if (threadIdx.x == 0) {
        while (ready.load(cuda::memory_order_acquire) == 0) {}
        EXPECT(message == 42);
    }
    while (lock.test_and_set(cuda::memory_order_acquire)) {}
    ++guarded;
    lock.clear(cuda::memory_order_release);
}

__global__ void judge() {
    int expected = 128;
    EXPECT(count.compare_exchange_strong(expected, 0) && small == 128 && total == 64 && guarded == 128);
    const cuda::std::array<cuda::std::complex<float>, 2> z{{{3, 4}, {0, 1}}};
    EXPECT(abs(z[0]) == 5 && (z[0] * z[1]).real() == -4);
}

int main() {
    share<<<2, 64>>>();
    judge<<<1, 1>>>();
    return verdict();
}
