__global__ void convolve(float* in, float* filter, float* out, int r, int width, int height) {
    int x = blockIdx.x * blockDim.x + threadIdx.x;
    int y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x >= width || y >= height) return;
    float sum = 0;
    for (int j = 0; j < 2 * r + 1; j++) {
        for (int i = 0; i < 2 * r + 1; i++) {
            int row = y - r + j, col = x - r + i;
#ifdef FIXED
            if (row >= 0 && row < height && col >= 0 && col < width)
#else
            if (row >= 0 && col >= 0 && col < width)
#endif
                sum += filter[j * (2 * r + 1) + i] * in[row * width + col];  // expect: out-of-bounds
        }
    }
    out[y * width + x] = sum;
}
