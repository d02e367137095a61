// The result of a 4 by 8 product has room for 4 by 4.
#include <cublas_v2.h>

int main() {
    float *a, *b, *c, one = 1, zero = 0;
    cudaMalloc(&a, 16 * sizeof(float));
    cudaMalloc(&b, 32 * sizeof(float));
#ifdef FIXED
    cudaMalloc(&c, 32 * sizeof(float));
#else
    cudaMalloc(&c, 16 * sizeof(float));
#endif
    cudaMemset(a, 0, 16 * sizeof(float));
    cudaMemset(b, 0, 32 * sizeof(float));
    cublasHandle_t handle;
    cublasCreate(&handle);
    cublasSgemm(handle, CUBLAS_OP_N, CUBLAS_OP_N, 4, 8, 4, &one, a, 4, b, 4, &zero, c, 4);  // expect: bad-copy
    // says: cublasSgemm writes 128 bytes, but the destination (c) has only 64
    cublasDestroy(handle);
    cudaFree(a);
    cudaFree(b);
    cudaFree(c);
}
