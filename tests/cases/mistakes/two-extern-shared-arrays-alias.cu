// Two extern __shared__ arrays are the same memory.
// options: --grid 1 --block 32 --shared 256
// never says: a barrier is missing
// says: keys and values are the same memory
__global__ void pairs(int *out)
{
    extern __shared__ int keys[];
#ifndef FIXED
    extern __shared__ int values[];
#else
    int *values = keys + 32;
#endif
    keys[threadIdx.x] = threadIdx.x;
    values[31 - threadIdx.x] = 100;  // expect: data-race
    __syncthreads();
    out[threadIdx.x] = keys[threadIdx.x] + values[threadIdx.x];
}
