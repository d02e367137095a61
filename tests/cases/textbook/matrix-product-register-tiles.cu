template <int BM = 16, int BN = 16, int BK = 4, int TM = 4>
__global__ void gemm(int M, int N, int K, const float* A, const float* B, float* C) {
    __shared__ float As[BM * BK], Bs[BK * BN];
    const unsigned col = threadIdx.x % BN, row = threadIdx.x / BN;
    A += blockIdx.y * BM * K;
    B += blockIdx.x * BN;
    C += blockIdx.y * BM * N + blockIdx.x * BN;
#ifdef FIXED
    float sums[TM] = {};
#else
    float sums[TM];
#endif
    for (int start = 0; start < K; start += BK, A += BK, B += BK * N) {
        As[threadIdx.x] = A[threadIdx.x / BK * K + threadIdx.x % BK];
        Bs[threadIdx.x] = B[row * N + col];
        __syncthreads();
        for (int k = 0; k < BK; ++k)
            for (int m = 0; m < TM; ++m)
                sums[m] += As[(row * TM + m) * BK + k] * Bs[k * BN + col];  // expect: uninitialized-read
        __syncthreads();
    }
    for (int m = 0; m < TM; ++m) C[(row * TM + m) * N + col] = sums[m];
}
