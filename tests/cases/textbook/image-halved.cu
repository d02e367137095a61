__global__ void halve(const float* in, float* out, int h, int w) {
    int x = blockIdx.x * blockDim.x + threadIdx.x;
    int y = blockIdx.y * blockDim.y + threadIdx.y;
#ifdef FIXED
    int rows = h / 2;
#else
    int rows = h;
#endif
    if (x < w / 2 && y < rows) {
        out[y * (w / 2) + x] = in[2 * y * w + 2 * x];  // expect: out-of-bounds
    }
}
