// Doubles are carved out of dynamic shared memory after an odd number of ints.
// options: --grid 1 --block 5 --shared 128
__global__ void carve(double *out)
{
    extern __shared__ int pool[];
#ifndef FIXED
    double *weights = (double *)(pool + 5);
#else
    double *weights = (double *)(pool + 6);
#endif
    weights[threadIdx.x] = 0.5;  // expect: misaligned-access
    out[threadIdx.x] = weights[threadIdx.x];
}
