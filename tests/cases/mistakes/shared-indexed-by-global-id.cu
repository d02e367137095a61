// Shared memory is indexed by the thread's number in the grid.
// options: --grid 3 --block 32 --array v=96
// says: threadIdx.x
__global__ void stage(int *v)
{
    __shared__ int s[32];
    int i = blockIdx.x * blockDim.x + threadIdx.x;
#ifndef FIXED
    s[i] = v[i];  // expect: out-of-bounds
#else
    s[threadIdx.x] = v[i];
#endif
    __syncthreads();
    v[i] = s[31 - threadIdx.x];
}
