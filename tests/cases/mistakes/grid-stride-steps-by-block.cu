// The loop steps by one block where it should step by the whole grid.
// options: --grid 4 --block 32 --arg n=500
// says: gridDim
__global__ void twice(float *v, int n)
{
#ifndef FIXED
    int step = blockDim.x;
#else
    int step = blockDim.x * gridDim.x;
#endif
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += step)
        v[i] *= 2;  // expect: data-race
}
