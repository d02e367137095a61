// The 2D shared tile is 8 by 8, but the block is 16 by 16.
// options: --grid 1 --block 16,16 --array m=256
// says: smaller than the block
#ifndef FIXED
#define TILE 8
#else
#define TILE 16
#endif
__global__ void flip(float *m)
{
    __shared__ float tile[TILE][TILE];
    tile[threadIdx.y][threadIdx.x] = m[threadIdx.y * 16 + threadIdx.x];  // expect: out-of-bounds
    __syncthreads();
    m[threadIdx.y * 16 + threadIdx.x] = tile[threadIdx.x][threadIdx.y];
}
