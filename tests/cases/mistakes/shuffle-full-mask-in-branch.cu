// Only lanes 0 to 15 reach the shuffle but its mask names all 32, and the other lanes are waiting
// at the block barrier.
#include <iostream>

const int JUDGES = 16;

__global__ void gapToBest(const int *marks, const int *entries, int *gap)
{
    __shared__ int best;
    int t = threadIdx.x;

    if (t < JUDGES) {
        int m = marks[t];
        for (int bit = JUDGES / 2; bit > 0; bit /= 2)
#ifndef FIXED
            m = max(m, __shfl_xor_sync(0xffffffffu, m, bit));  // expect: warp-mask
#else
            m = max(m, __shfl_xor_sync(0x0000ffffu, m, bit));
#endif
        if (t == 0) best = m;
    }
    __syncthreads();
    gap[t] = best - entries[t];
}

int main()
{
    const int n = 64;
    int *marks, *entries, *gap;
    cudaMallocManaged(&marks, JUDGES * sizeof(int));
    cudaMallocManaged(&entries, n * sizeof(int));
    cudaMallocManaged(&gap, n * sizeof(int));
    for (int i = 0; i < JUDGES; i++) marks[i] = 60 + (i * 7) % 31;
    for (int i = 0; i < n; i++) entries[i] = i;

    gapToBest<<<1, n>>>(marks, entries, gap);
    cudaDeviceSynchronize();

    std::cout << gap[0] << " " << gap[n - 1] << std::endl;

    cudaFree(marks);
    cudaFree(entries);
    cudaFree(gap);
    return 0;
}
