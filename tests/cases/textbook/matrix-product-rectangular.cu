__global__ void product(const float* A, const float* B, float* C, int M, int N, int K) {
    int row = blockIdx.y * blockDim.y + threadIdx.y;
    int col = blockIdx.x * blockDim.x + threadIdx.x;
    if (row >= M || col >= N) return;
    float sum = 0;
    for (int k = 0; k < K; ++k)
#ifdef FIXED
        sum += A[row * K + k] * B[k * N + col];
#else
        sum += A[row * M + k] * B[k * N + col];  // expect: out-of-bounds
#endif
    C[row * N + col] = sum;
}
