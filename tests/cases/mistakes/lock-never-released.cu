// An early return leaves the lock held, so the other blocks spin for ever.
// options: --grid 4 --block 1 --array best=1:zeros
__device__ int mutex;
__device__ void lock() { while (atomicCAS(&mutex, 0, 1) != 0) {} __threadfence(); }  // expect: hang
__device__ void unlock() { __threadfence(); atomicExch(&mutex, 0); }

__global__ void keepBest(int *best)
{
    int mine = blockIdx.x % 2;
    lock();
#ifndef FIXED
    if (mine <= *best) return;
#endif
    *best = max(*best, mine);
    unlock();
}
