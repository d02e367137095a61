// Every block updates the same elements; the cure is the index, not an atomic.
// options: --grid 4 --block 32 --arg n=128
// says: blockIdx
// never says: atomicAdd
__global__ void axpy(float *y, const float *x, int n)
{
#ifndef FIXED
    int i = threadIdx.x;
#else
    int i = threadIdx.x + blockIdx.x * blockDim.x;
#endif
    if (i < n) y[i] += 2 * x[i];  // expect: data-race
}
