// A 2D launch covers more than the image, with no guard.
// options: --grid 2,2 --block 8,8 --arg w=10 --arg h=12 --array in=120:iota --array out=120
// says: a guard is missing
__global__ void invert(const int *in, int *out, int w, int h)
{
    int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
#ifdef FIXED
    if (x >= w || y >= h) return;
#endif
    int pixel = in[y * w + x];  // expect: out-of-bounds
    out[y * w + x] = 255 - pixel;
}
