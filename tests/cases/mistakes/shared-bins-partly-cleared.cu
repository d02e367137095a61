// Only as many bins are cleared as the block has threads.
// options: --grid 1 --block 64 --array v=64:iota
__global__ void histogram(const int *v)
{
    __shared__ unsigned bins[256];
#ifndef FIXED
    bins[threadIdx.x] = 0;
#else
    for (int b = threadIdx.x; b < 256; b += blockDim.x) bins[b] = 0;
#endif
    __syncthreads();
    atomicAdd(&bins[v[threadIdx.x] * 4], 1);  // expect: uninitialized-read
}
