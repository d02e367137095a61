// A per-thread histogram is counted into without being cleared.
// options: --grid 1 --block 4 --array v=32:iota
__global__ void modes(const int *v, int *out)
{
#ifndef FIXED
    int bins[4];
#else
    int bins[4] = {};
#endif
    for (int k = 0; k < 8; k++) bins[v[threadIdx.x * 8 + k] % 4]++;  // expect: uninitialized-read
    out[threadIdx.x] = bins[0];
}
