// Partial sums are announced by a ticket counter with no fence.
// options: --grid 4 --block 32 --array partial=4:unset
// says: __threadfence
__device__ unsigned tickets;

__global__ void finish(int *partial, int *total)
{
    __shared__ bool isLast;
    if (threadIdx.x == 0) {
        partial[blockIdx.x] = blockIdx.x;
#ifdef FIXED
        __threadfence();
#endif
        isLast = atomicInc(&tickets, gridDim.x) == gridDim.x - 1;
#ifdef FIXED
        __threadfence();
#endif
    }
    __syncthreads();
    if (isLast && threadIdx.x < gridDim.x) atomicAdd(total, partial[threadIdx.x]);  // expect: data-race
}
