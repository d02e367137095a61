// The old volatile warp reduction leans on lanes running in lockstep.
// options: --grid 1 --block 32 --array v=32:ones
__global__ void tail(int *v)
{
    __shared__ volatile int s[32];
    int t = threadIdx.x;
    s[t] = v[t];
    __syncwarp();
    for (int d = 16; d; d /= 2) {
        if (t < d) s[t] += s[t + d];  // expect: data-race warning
#ifdef FIXED
        __syncwarp();
#endif
    }
    if (t == 0) v[0] = s[0];
}
