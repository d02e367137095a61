// A stray semicolon leaves the guard with nothing to guard.
// options: --grid 2 --block 64 --arg n=100
// says: guard
__global__ void square(float *v, int n)
{
    int i = blockDim.x * blockIdx.x + threadIdx.x;
#ifndef FIXED
    if (i < n);
#else
    if (i < n)
#endif
        *(v + i) = 1;  // expect: out-of-bounds
}
