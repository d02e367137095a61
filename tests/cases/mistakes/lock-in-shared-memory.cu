// Each block has its own copy of the lock, which guards a total that all blocks share.
// options: --grid 3 --block 4 --array total=1:zeros
// never says: needs __threadfence()
// says: each block has its own
__global__ void add(int *total)
{
    __shared__ int held;
    if (threadIdx.x == 0) held = 0;
    __syncthreads();
    while (atomicCAS(&held, 0, 1)) {}
    __threadfence();
#ifndef FIXED
    *total += threadIdx.x + 1;  // expect: data-race
#else
    atomicAdd(total, threadIdx.x + 1);
#endif
    __threadfence();
    atomicExch(&held, 0);
}
