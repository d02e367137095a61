__global__ void layernorm(float* out, float* mean, const float* inp, const float* weight, int B,
                          int T, int C) {
    int idx = blockIdx.x * blockDim.x + threadIdx.x;
    if (idx >= B * T) return;
    const float* x = inp + idx * C;
    float m = 0;
    for (int i = 0; i < C; i++) m += x[i];
    m /= C;
    float* o = out + idx * C;
#ifdef FIXED
    for (int i = 0; i < C; i++) o[i] = (x[i] - m) * weight[i];
#else
    for (int i = 1; i <= C; i++) o[i] = (x[i] - m) * weight[i];  // expect: out-of-bounds
#endif
    mean[idx] = m;
}
