// One function with a barrier is called from both sides of a branch.
// options: --grid 1 --block 64
// says: line 9 and line 10
__device__ void store(int *v, int x) { v[threadIdx.x] = x; __syncthreads(); }  // expect: barrier-divergence

__global__ void split(int *v)
{
#ifndef FIXED
    if (threadIdx.x < 32) store(v, 1);
    else store(v, 2);
#else
    store(v, threadIdx.x < 32 ? 1 : 2);
#endif
}
