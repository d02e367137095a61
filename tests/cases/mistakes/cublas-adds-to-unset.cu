// axpy adds to a vector that nothing has set.
#include <cublas_v2.h>

int main() {
    float *x, *y, two = 2;
    cudaMalloc(&x, 32);
    cudaMalloc(&y, 32);
    cudaMemset(x, 0, 32);
#ifdef FIXED
    cudaMemset(y, 0, 32);
#endif
    cublasHandle_t handle;
    cublasCreate(&handle);
    cublasSaxpy(handle, 8, &two, x, 1, y, 1);  // expect: uninitialized-read // says: elements of y
    cublasDestroy(handle);
    cudaFree(x);
    cudaFree(y);
}
