// The shared array has one slot for each of the 8 warps, but all 32 lanes of the first warp read
// their own slot from it.
#include <cstdio>
#include <vector>

constexpr int kThreads = 256;
constexpr int kWarps = kThreads / 32;

__device__ int warpPeak(int v)
{
    for (int o = 16; o > 0; o >>= 1) v = max(v, __shfl_xor_sync(0xffffffff, v, o));
    return v;
}

__global__ void loudest(const int *samples, int *peak)
{
    __shared__ int perWarp[kWarps];
    int lane = threadIdx.x % 32, warp = threadIdx.x / 32;

    int v = warpPeak(samples[blockIdx.x * kThreads + threadIdx.x]);
    if (lane == 0) perWarp[warp] = v;
    __syncthreads();

    if (warp == 0) {
#ifndef FIXED
        v = perWarp[lane];  // expect: out-of-bounds
#else
        v = lane < kWarps ? perWarp[lane] : 0;
#endif
        v = warpPeak(v);
        if (lane == 0) peak[blockIdx.x] = v;
    }
}

int main()
{
    const int clips = 3;
    std::vector<int> samples(clips * kThreads), peak(clips);
    for (int i = 0; i < clips * kThreads; ++i) samples[i] = (i * 53) % 997;

    int *dSamples, *dPeak;
    cudaMalloc(&dSamples, samples.size() * sizeof(int));
    cudaMalloc(&dPeak, clips * sizeof(int));
    cudaMemcpy(dSamples, samples.data(), samples.size() * sizeof(int), cudaMemcpyHostToDevice);

    loudest<<<clips, kThreads>>>(dSamples, dPeak);
    cudaMemcpy(peak.data(), dPeak, clips * sizeof(int), cudaMemcpyDeviceToHost);
    for (int p : peak) std::printf("%d\n", p);

    cudaFree(dSamples);
    cudaFree(dPeak);
    return 0;
}
