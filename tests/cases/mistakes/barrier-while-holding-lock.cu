// The lock's holder waits at a barrier for threads that wait for the lock.
// options: --grid 1 --block 64
__device__ int mutex;

__global__ void add(int *total)
{
    while (atomicCAS(&mutex, 0, 1)) {}  // expect: hang
    __threadfence();
    *total += 1;
#ifndef FIXED
    __syncthreads();
#endif
    __threadfence();
    atomicExch(&mutex, 0);
}
