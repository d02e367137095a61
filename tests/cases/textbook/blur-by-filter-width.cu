__global__ void blur(const float* in, float* out, int n, const float* filter, int filterWidth) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n) return;
    float sum = 0;
    for (int f = -filterWidth / 2; f <= filterWidth / 2; ++f)
#ifdef FIXED
        sum += in[min(max(i + f, 0), n - 1)] * filter[f + filterWidth / 2];
#else
        sum += in[min(max(i + f, 0), n - 1)] * filter[f + filterWidth / 2 + 1];  // expect: out-of-bounds
#endif
    out[i] = sum;
}
