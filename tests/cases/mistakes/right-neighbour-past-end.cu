// The guard is there, but the last thread reads its right neighbour.
// options: --grid 2 --block 64 --arg n=100
// never says: a guard is missing
__global__ void slope(const float *in, float *out, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
#ifndef FIXED
    if (i < n)
#else
    if (i < n - 1)
#endif
        out[i] = in[i + 1] - in[i];  // expect: out-of-bounds
}
