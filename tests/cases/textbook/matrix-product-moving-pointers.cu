template <const int BM, const int BN, const int BK, const int TM>
__global__ void __launch_bounds__(BM * BN / TM)
    sgemm(int M, int N, int K, float alpha, const float* A, const float* B, float beta, float* C) {
    const int threadCol = threadIdx.x % BN, threadRow = threadIdx.x / BN;
    __shared__ float As[BM * BK];
    __shared__ float Bs[BK * BN];
    A += blockIdx.y * BM * K;
    B += blockIdx.x * BN;
    C += blockIdx.y * BM * N + blockIdx.x * BN;
    float results[TM] = {0};
    for (int bk = 0; bk < K; bk += BK) {
        As[threadIdx.x] = A[threadIdx.x / BK * K + threadIdx.x % BK];  // expect: data-race
        Bs[threadIdx.x] = B[threadRow * N + threadCol];
        __syncthreads();
        A += BK;
        B += BK * N;
        for (int dot = 0; dot < BK; ++dot)
            for (int r = 0; r < TM; ++r)
                results[r] += As[(threadRow * TM + r) * BK + dot] * Bs[dot * BN + threadCol];
#ifdef FIXED
        __syncthreads();
#endif
    }
    for (int r = 0; r < TM; ++r)
        C[(threadRow * TM + r) * N + threadCol] =
            alpha * results[r] + beta * C[(threadRow * TM + r) * N + threadCol];
}
