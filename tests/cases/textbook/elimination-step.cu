__global__ void eliminate(float* a, int n, int k) {
    int i = blockIdx.y * blockDim.y + threadIdx.y + k + 1;
    int j = blockIdx.x * blockDim.x + threadIdx.x + k + 1;
#ifdef FIXED
    if (i < n && j < n)
#else
    if (i < n && j <= n)
#endif
        a[i * n + j] -= a[i * n + k] * a[k * n + j];  // expect: out-of-bounds
}
