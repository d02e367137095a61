// A scan step reads a neighbour that is being updated; an atomic would not help.
// options: --grid 1 --block 64
// never says: atomicAdd
__global__ void scan(int *v)
{
    __shared__ int s[64];
    int t = threadIdx.x;
    s[t] = v[t];
    for (int d = 1; d < 64; d *= 2) {
        __syncthreads();
#ifndef FIXED
        if (t >= d) s[t] += s[t - d];  // expect: data-race
#else
        int left = t >= d ? s[t - d] : 0;
        __syncthreads();
        s[t] += left;
#endif
    }
    v[t] = s[t];
}
