// The block's number is multiplied by the size of the grid.
// options: --grid 8 --block 4 --array v=32
// says: the number of blocks
__global__ void number(int *v)
{
#ifndef FIXED
    int i = blockIdx.x * gridDim.x + threadIdx.x;
#else
    int i = blockIdx.x * blockDim.x + threadIdx.x;
#endif
    v[i] = i;  // expect: out-of-bounds
}
