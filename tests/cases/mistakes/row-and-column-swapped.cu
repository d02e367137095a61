// A wide matrix is indexed with x as its row.
// options: --grid 2,1 --block 8,4 --arg width=16 --arg height=4 --array m=64
// says: swapped
// never says: width = 16 + x
__device__ int at(int row, int col, int width) { return row * width + col; }

__global__ void fill(float *m, int width, int height)
{
    int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x >= width || y >= height) return;
#ifndef FIXED
    m[at(x, y, width)] = 1;  // expect: out-of-bounds
#else
    m[at(y, x, width)] = 1;
#endif
}
