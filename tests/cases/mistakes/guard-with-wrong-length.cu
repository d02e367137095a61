// The output is shorter than the length that the guard uses.
// options: --grid 4 --block 32 --arg n=128 --array in=128 --array perBlock=4
// never says: a guard is missing
// never says: bytes are due
__global__ void firsts(const int *in, int *perBlock, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
#ifndef FIXED
    if (threadIdx.x == 0) perBlock[i] = in[i];  // expect: out-of-bounds
#else
    if (threadIdx.x == 0) perBlock[blockIdx.x] = in[i];
#endif
}
