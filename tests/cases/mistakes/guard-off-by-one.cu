// The guard lets thread n through.
// options: --grid 2 --block 64 --arg n=100
// says: <=
__global__ void clear(float *v, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
#ifndef FIXED
    if (i > n) return;
#else
    if (i >= n) return;
#endif
    v[i] = 0;  // expect: out-of-bounds
}
