// The barrier sits inside the branch that fewer threads take at each step.
// options: --grid 1 --block 128 --array v=128:ones
__global__ void reduce(int *v)
{
    int t = threadIdx.x;
    for (int half = 64; half; half >>= 1) {
        if (t < half) {
            v[t] += v[t + half];
#ifndef FIXED
            __syncthreads();  // expect: barrier-divergence warning
#endif
        }
#ifdef FIXED
        __syncthreads();
#endif
    }
}
