// A tall matrix is indexed with its height as the row length.
// options: --grid 1,2 --block 4,8 --arg cols=4 --arg rows=16 --array m=64
// says: the stride is wrong
__global__ void fill(float *m, int rows, int cols)
{
    int c = blockIdx.x * blockDim.x + threadIdx.x, r = blockIdx.y * blockDim.y + threadIdx.y;
    if (r < rows && c < cols)
#ifndef FIXED
        m[c + rows * r] = 1;  // expect: out-of-bounds
#else
        m[c + cols * r] = 1;
#endif
}
