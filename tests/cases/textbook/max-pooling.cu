__global__ void pool(const float* in, float* out, int H, int W) {
    int x = blockIdx.x * blockDim.x + threadIdx.x;
    int y = blockIdx.y * blockDim.y + threadIdx.y;
    if (y < H / 2 && x < W / 2) {
        float best = -INFINITY;
        for (int j = 0; j < 2; ++j)
            for (int i = 0; i < 2; ++i) best = fmaxf(best, in[(2 * y + j) * W + 2 * x + i]);
#ifdef FIXED
        out[y * (W / 2) + x] = best;
#else
        out[y * (H / 2) + x] = best;  // expect: out-of-bounds
#endif
    }
}
