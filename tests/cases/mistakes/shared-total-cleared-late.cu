// Other warps add to the total before thread 0 has cleared it. That is one mistake, not two.
// options: --grid 1 --block 64 --array out=1
__global__ void count(int* out)
{
    __shared__ int total;
    if (threadIdx.x == 0) total = 0;  // expect: data-race
#ifdef FIXED
    __syncthreads();
#endif
    atomicAdd(&total, 1);
    __syncthreads();
    if (threadIdx.x == 0) *out = total;
}
