// Threads go round the loop a different number of times, then meet a second barrier.
// options: --grid 1 --block 64 --arg n=100
__global__ void accumulate(float *v, int n)
{
    float sum = 0;
    for (int i = threadIdx.x; i < n; i += blockDim.x) {
        sum += v[i];
#ifndef FIXED
        __syncthreads();  // expect: barrier-divergence
#endif
    }
    __syncthreads();
    v[threadIdx.x] = sum;
}
