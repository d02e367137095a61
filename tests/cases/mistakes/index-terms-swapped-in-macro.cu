// A macro multiplies the thread's number, not the block's, by the block size.
// options: --grid 2 --block 16 --array v=32
// says: swapped
#ifndef FIXED
#define TID (threadIdx.x * blockDim.x + blockIdx.x)
#else
#define TID (blockIdx.x * blockDim.x + threadIdx.x)
#endif
__global__ void number(int *v)
{
    v[TID] = 1;  // expect: out-of-bounds
}
