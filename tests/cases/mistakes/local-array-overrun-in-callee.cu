// A device function fills one element more than its caller's local array holds.
// options: --grid 1 --block 8
// says: window
__device__ void fill(int *p, int count)
{
#ifndef FIXED
    for (int k = 0; k <= count; k++) p[k] = k;  // expect: out-of-bounds
#else
    for (int k = 0; k < count; k++) p[k] = k;
#endif
}

__global__ void pick(int *out)
{
    int window[5];
    fill(window, 5);
    out[threadIdx.x] = window[threadIdx.x % 5];
}
