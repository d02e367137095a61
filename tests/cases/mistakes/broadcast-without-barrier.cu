// Thread 0 fills a shared scalar that the others read at once.
// options: --grid 2 --block 64 --array v=128:ones
// says: __syncthreads
__global__ void normalise(float *v, const float *scales)
{
    __shared__ float scale;
    if (threadIdx.x == 63) scale = scales[blockIdx.x] + 1;
#ifdef FIXED
    __syncthreads();
#endif
    v[blockIdx.x * 64 + threadIdx.x] /= scale;  // expect: data-race
}
