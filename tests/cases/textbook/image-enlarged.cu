__global__ void enlarge(const float* in, float* out, int h, int w) {
    int x = blockIdx.x * blockDim.x + threadIdx.x;
    int y = blockIdx.y * blockDim.y + threadIdx.y;
#ifdef FIXED
    int row = y / 2;
#else
    int row = y;
#endif
    if (x < 2 * w && y < 2 * h) {
        out[y * 2 * w + x] = in[row * w + x / 2];  // expect: out-of-bounds
    }
}
