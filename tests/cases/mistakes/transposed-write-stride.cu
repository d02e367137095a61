// A transpose of a wide matrix keeps the input's row length for the output.
// options: --grid 1 --block 8,4 --arg w=8 --arg h=4 --array in=32 --array out=32
// never says: x and y are swapped
// says: the stride is wrong
__global__ void transpose(float *out, const float *in, int w, int h)
{
    int x = threadIdx.x, y = threadIdx.y;
    if (x < w && y < h)
#ifndef FIXED
        out[x * w + y] = in[y * w + x];  // expect: out-of-bounds
#else
        out[x * h + y] = in[y * w + x];
#endif
}
