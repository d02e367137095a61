// cuBLAS's calls against loops, with transposes, leading dimensions, increments and streams.
#include <cublas_v2.h>
#include <vector>

#include "expect.h"

int main() {
    constexpr int m = 3, n = 4, k = 5, lead = 6;
    std::vector<float> a(lead * lead), b(lead * lead), c(m * n);
    for (int i = 0; i < lead * lead; ++i) a[i] = i % 7 - 2, b[i] = i % 5 + 1;
    float *dA, *dB, *dC;
    cudaMalloc(&dA, a.size() * sizeof(float));
    cudaMalloc(&dB, b.size() * sizeof(float));
    cudaMalloc(&dC, lead * n * sizeof(float));
    cudaStream_t stream;
    cudaStreamCreate(&stream);
    cublasHandle_t handle;
    EXPECT(cublasCreate(&handle) == CUBLAS_STATUS_SUCCESS);
    cublasSetStream(handle, stream);
    cublasSetMatrix(lead, lead, sizeof(float), a.data(), lead, dA, lead);
    cublasSetVector(b.size(), sizeof(float), b.data(), 1, dB, 1);

    const float zero = 0, one = 1, two = 2;
    for (const cublasOperation_t opA : {CUBLAS_OP_N, CUBLAS_OP_T}) {
        for (const cublasOperation_t opB : {CUBLAS_OP_N, CUBLAS_OP_T}) {
            cublasSgemm(handle, opA, opB, m, n, k, &one, dA, lead, dB, lead, &zero, dC, lead);
            cublasGemmEx(handle, opA, opB, m, n, k, &one, dA, CUDA_R_32F, lead, dB, CUDA_R_32F, lead, &two,
                         dC, CUDA_R_32F, lead, CUBLAS_COMPUTE_32F, CUBLAS_GEMM_DEFAULT);
            cublasGetMatrix(m, n, sizeof(float), dC, lead, c.data(), m);
            for (int i = 0; i < m * n; ++i) {
                const int row = i % m, column = i / m;
                float want = 0;
                for (int j = 0; j < k; ++j)
                    want += a[opA ? row * lead + j : j * lead + row] * b[opB ? j * lead + column : column * lead + j];
                EXPECT(c[i] == 3 * want);
            }
        }
        cublasSgemv(handle, opA, m, k, &two, dA, lead, dB, 2, &zero, dC, 1);
        cublasGetVector(m, sizeof(float), dC, 1, c.data(), 1);
        float want = 0;
        for (int j = 0; j < (opA ? m : k); ++j) want += a[opA ? lead + j : j * lead + 1] * b[2 * j];
        EXPECT(c[1] == 2 * want);
    }

    double *x, result = 0;
    cudaMallocManaged(&x, 5 * sizeof(double));
    x[0] = 3, x[1] = -4, x[2] = 1, x[3] = 2;
    const double ten = 10;
    int place = 0;
    EXPECT(cublasDnrm2(handle, 2, x, 1, &result) == CUBLAS_STATUS_SUCCESS && result == 5);
    EXPECT(cublasDasum(handle, 4, x, 1, &result) == CUBLAS_STATUS_SUCCESS && result == 10);
    EXPECT(cublasIdamax(handle, 4, x, 1, &place) == CUBLAS_STATUS_SUCCESS && place == 2);
    cublasDaxpy(handle, 2, &ten, x, -1, x + 2, 1);
    cublasSetPointerMode(handle, CUBLAS_POINTER_MODE_DEVICE);
    cublasDdot(handle, 2, x, 1, x + 2, 1, x + 4);
    cublasDscal(handle, 1, x, x + 1, 1);
    cudaStreamSynchronize(stream);
    EXPECT(x[1] == -12 && x[2] == -39 && x[3] == 32 && x[4] == -245);

    cublasDestroy(handle);
    cudaStreamDestroy(stream);
    for (void* array : {(void*)dA, (void*)dB, (void*)dC, (void*)x}) cudaFree(array);
    return verdict();
}
