// The 2D guard joins its tests with ||.
// options: --grid 2,2 --block 8,8 --arg w=16 --arg h=10 --array img=160
__global__ void fill(int *img, int w, int h)
{
    int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
#ifndef FIXED
    if (x < w || y < h)
#else
    if (x < w && y < h)
#endif
        img[y * w + x] = 1;  // expect: out-of-bounds
}
