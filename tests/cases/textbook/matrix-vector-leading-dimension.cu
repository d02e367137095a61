__global__ void gemv(int m, int n, const double* a, int lda, const double* x, double* y) {
    int i = threadIdx.x + blockDim.x * blockIdx.x;
#ifdef FIXED
    if (i < m) {
#else
    if (i <= m) {
#endif
        double dot = 0;
        for (int j = 0; j < n; j++) dot += a[i + j * lda] * x[j];
        y[i] = dot;  // expect: out-of-bounds
    }
}
