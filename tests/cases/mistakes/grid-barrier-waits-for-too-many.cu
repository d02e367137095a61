// A home-made grid barrier counts blocks but waits for the number of threads.
// options: --grid 3 --block 8
__device__ unsigned arrived;

__global__ void meet(int *out)
{
#ifndef FIXED
    unsigned goal = gridDim.x * blockDim.x;
#else
    unsigned goal = gridDim.x;
#endif
    if (threadIdx.x == 0) {
        atomicAdd(&arrived, 1);
        while (atomicAdd(&arrived, 0) < goal) {}  // expect: hang
    }
    __syncthreads();
    out[blockIdx.x * blockDim.x + threadIdx.x] = 1;
}
