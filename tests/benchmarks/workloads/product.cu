#include "arrays.h"

__global__ void multiply(const float* a, const float* b, float* c, int rows) {
    const int row = blockIdx.y * 16 + threadIdx.y, column = blockIdx.x * 16 + threadIdx.x;
    float sum = 0;
    for (int k = 0; k < 512; ++k) sum += a[row * 512 + k] * b[k * 512 + column];
    c[row * 512 + column] = sum;
}

int main(int count, char** arguments) {
    const int n = sizeFrom(count, arguments);
    Array<float> a(n * 512), b(512 * 512), c(n * 512);
    multiply<<<dim3(32, n / 16), dim3(16, 16)>>>(a.device, b.device, c.device, n);
    c.report();
}
