// Most threads store the same value, but one stores another.
// options: --grid 2 --block 64 --array result=1:zeros
__global__ void verdict(int *result)
{
#ifdef FIXED
    if (blockIdx.x == 0 && threadIdx.x == 0)
#endif
        *result = blockIdx.x * 64 + threadIdx.x == 70 ? 0 : 1;  // expect: data-race
}
