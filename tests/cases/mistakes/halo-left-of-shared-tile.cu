// The first thread reads one element before the shared tile.
// options: --grid 1 --block 32
// never says: a guard is missing
__global__ void difference(float *v)
{
    __shared__ float other[32], tile[32];
    int t = threadIdx.x;
    other[t] = tile[t] = v[t];
    __syncthreads();
#ifdef FIXED
    if (t > 0)
#endif
        v[t] = other[t] - tile[t - 1];  // expect: out-of-bounds
}
