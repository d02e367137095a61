// The row is computed from threadIdx.x, copied from the line above.
// options: --grid 1 --block 8,8 --array m=64
// never says: Make the update atomic
__global__ void brighten(int *m)
{
    int col = blockIdx.x * blockDim.x + threadIdx.x;
#ifndef FIXED
    int row = blockIdx.y * blockDim.y + threadIdx.x;
#else
    int row = blockIdx.y * blockDim.y + threadIdx.y;
#endif
    m[row * 8 + col] += 10;  // expect: data-race
}
