__global__ void shares(const int* scan, float* share, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
#ifdef FIXED
    if (i >= n) return;
#else
    if (i > n + 1) return;
#endif
    share[i] = scan[i] / (scan[n] + 1.0f);  // expect: out-of-bounds
}
