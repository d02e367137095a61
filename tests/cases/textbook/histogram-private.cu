#define BINS 32

__global__ void histogram(const unsigned* samples, unsigned* bins, int n) {
    __shared__ unsigned own[BINS];
#ifdef FIXED
    for (int b = threadIdx.x; b < BINS; b += blockDim.x) own[b] = 0;
#endif
    __syncthreads();
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += blockDim.x * gridDim.x)
        atomicAdd(&own[samples[i]], 1);  // expect: uninitialized-read
    __syncthreads();
    for (int b = threadIdx.x; b < BINS; b += blockDim.x) atomicAdd(&bins[b], own[b]);
}
