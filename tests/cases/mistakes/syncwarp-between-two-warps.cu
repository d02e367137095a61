// __syncwarp stands where two warps need a block barrier.
// options: --grid 1 --block 64
// says: __syncthreads
__global__ void mirror(float *v)
{
    __shared__ float s[64];
    s[threadIdx.x] = v[threadIdx.x];
#ifndef FIXED
    __syncwarp();
#else
    __syncthreads();
#endif
    v[threadIdx.x] = s[63 - threadIdx.x];  // expect: data-race
}
