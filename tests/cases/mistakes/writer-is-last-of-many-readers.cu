// All threads read a value, and one of them then overwrites it.
// options: --grid 1 --block 96 --array v=96:ones
__global__ void pivot(float *v)
{
    float p = v[95];
#ifdef FIXED
    __syncthreads();
#endif
    v[threadIdx.x] /= p;  // expect: data-race
}
