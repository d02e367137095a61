// A lock in shared memory needs only block-scope atomics and fences.
__managed__ int totals[2];

__global__ void add()
{
    __shared__ int held, sum;
    if (threadIdx.x == 0) held = sum = 0;
    __syncthreads();
    for (bool done = false; !done;) {
        if (atomicCAS_block(&held, 0, 1) == 0) {
            __threadfence_block();
            sum += threadIdx.x;
            __threadfence_block();
            atomicExch_block(&held, 0);
            done = true;
        }
    }
    __syncthreads();
    if (threadIdx.x == 0) totals[blockIdx.x] = sum;
}

int main()
{
    add<<<2, 96>>>();
    cudaDeviceSynchronize();
    return totals[1] != 4560;
}
