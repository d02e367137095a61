__global__ void scores(const float* Q, const float* K, float* S, int seq_len, int head_dim,
                       float scale) {
    int head = blockIdx.z;
    int q = blockIdx.y * blockDim.y + threadIdx.y, k = blockIdx.x * blockDim.x + threadIdx.x;
    if (q >= seq_len || k >= seq_len) return;
#ifdef FIXED
    const int base = head * seq_len * head_dim;
#else
    const int base = head * seq_len * head_dim + 1;
#endif
    float s = 0;
    for (int d = 0; d < head_dim; ++d) s += Q[base + q * head_dim + d] * K[base + k * head_dim + d];  // expect: out-of-bounds
    S[(head * seq_len + q) * seq_len + k] = s * scale;
}
