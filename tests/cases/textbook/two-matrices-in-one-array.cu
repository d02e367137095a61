// says: both has 77 elements
__global__ void product(const float* both, float* c, int m, int k, int n) {
    const float* a = both;
    const float* b = both + m * k;
    int row = blockIdx.y * blockDim.y + threadIdx.y;
    int col = blockIdx.x * blockDim.x + threadIdx.x;
    if (row >= m || col >= n) return;
    float sum = 0;
#ifdef FIXED
    for (int p = 0; p < k; ++p)
#else
    for (int p = 0; p <= k; ++p)
#endif
        sum += a[row * k + p] * b[p * n + col];  // expect: out-of-bounds
    c[row * n + col] = sum;
}
