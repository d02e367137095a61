// __threadfence_block orders nothing for a reader in another block.
// options: --grid 2 --block 1
// says: __threadfence
// never says: one update is lost
#ifndef FIXED
#define FENCE __threadfence_block
#else
#define FENCE __threadfence
#endif
__device__ int ready, payload;

__global__ void handOver(int *out)
{
    if (blockIdx.x == 1) {
        payload = 42;
        FENCE();
        atomicExch(&ready, 1);
    } else {
        while (atomicOr(&ready, 0) == 0) {}
        FENCE();
        *out = payload;  // expect: data-race
    }
}
