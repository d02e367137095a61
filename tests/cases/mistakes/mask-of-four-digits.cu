// The mask 0xffff names half a warp, but all 32 lanes call.
// options: --grid 1 --block 32
#ifndef FIXED
#define ALL 0xffff
#else
#define ALL 0xffffffff
#endif
__global__ void warpSum(int *v)
{
    int x = v[threadIdx.x];
    for (int d = 16; d > 0; d /= 2) x += __shfl_xor_sync(ALL, x, d);  // expect: warp-mask
    v[threadIdx.x] = x;
}
