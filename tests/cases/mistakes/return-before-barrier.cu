// The guard returns before a barrier, which current GPUs allow.
// options: --grid 2 --block 64 --arg n=100
__global__ void copy(float *out, const float *in, int n)
{
    __shared__ float s[64];
    int i = blockIdx.x * 64 + threadIdx.x;
#ifndef FIXED
    if (i >= n) return;
#endif
    if (i < n) s[threadIdx.x] = in[i];
    __syncthreads();  // expect: barrier-divergence warning
    if (i < n) out[i] = s[threadIdx.x] + s[0];
}
