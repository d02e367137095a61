// The slot is read back from the counter, not taken from atomicAdd's result.
// options: --grid 2 --block 32 --array count=1:zeros --array kept=64:zeros
// never says: a barrier is missing
// says: read back from the counter
__global__ void keepOdd(int *kept, int *count)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i % 2 == 0) return;
#ifndef FIXED
    atomicAdd(count, 1);
    kept[*count - 1] = i;  // expect: data-race
#else
    kept[atomicAdd(count, 1)] = i;
#endif
}
