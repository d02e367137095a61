#include "arrays.h"

__global__ void add(const float* x, float* y, int n) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) y[i] += x[i];
}

int main(int count, char** arguments) {
    const int n = sizeFrom(count, arguments);
    float *x, *y;
    cudaMallocManaged(&x, n * sizeof(float));
    cudaMallocManaged(&y, n * sizeof(float));
    for (int i = 0; i < n; ++i) x[i] = 1, y[i] = 2;
    add<<<blocksFor(n), 256>>>(x, y, n);
    cudaDeviceSynchronize();
    int wrong = 0;
    for (int i = 0; i < n; ++i) wrong += y[i] != 3;
    printf("%d\n%zu\n", wrong, 2 * n * sizeof(float));
    cudaFree(x);
    cudaFree(y);
}
