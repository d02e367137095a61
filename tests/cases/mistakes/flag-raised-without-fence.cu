// The producer raises its flag with no fence after the data.
// options: --grid 2 --block 1
// says: __threadfence
// never says: one update is lost
__device__ int ready, payload;

__global__ void handOver(int *out)
{
    if (blockIdx.x == 0) {
        payload = 42;
#ifdef FIXED
        __threadfence();
#endif
        atomicExch(&ready, 1);
    } else {
        while (atomicAdd(&ready, 0) == 0) {}
        __threadfence();
        *out = payload;  // expect: data-race
    }
}
