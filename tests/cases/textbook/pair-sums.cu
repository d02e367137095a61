__global__ void pairs(const float* in, float* out, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
#ifdef FIXED
    if (i < n - 1) out[i] = in[i + 1] - in[i];
#else
    if (i < n) out[i] = in[i + 1] - in[i];  // expect: out-of-bounds
#endif
}
