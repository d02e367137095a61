__global__ void conv_forward(float* y, const float* x, const float* k, const int B, const int M,
                             const int C, const int H, const int W, const int K) {
    const int H_out = H - K + 1, W_out = W - K + 1;
    const int W_grid = (W_out + 7) / 8;
    int b = blockIdx.x, m = blockIdx.y;
    int h = blockIdx.z / W_grid * 8 + threadIdx.y;
    int w = blockIdx.z % W_grid * 8 + threadIdx.x;
    if (h >= H_out || w >= W_out) return;
    float acc = 0;
#ifdef FIXED
    for (int c = 0; c < C; c++)
#else
    for (int c = 0; c <= C; c++)
#endif
        for (int p = 0; p < K; p++)
            for (int q = 0; q < K; q++)
                acc += x[((b * C + c) * H + h + p) * W + w + q] * k[((m * C + c) * K + p) * K + q];  // expect: out-of-bounds
    y[((b * M + m) * H_out + h) * W_out + w] = acc;
}
