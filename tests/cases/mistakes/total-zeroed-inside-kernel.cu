// Thread 0 of the grid clears the total while other blocks already add to it.
// options: --grid 4 --block 32 --array total=1:zeros
// says: only within each block
__global__ void sum(const float *in, float *total)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
#ifndef FIXED
    if (i == 0) *total = 0;
#endif
    __syncthreads();
    atomicAdd(total, in[i]);  // expect: data-race
}
