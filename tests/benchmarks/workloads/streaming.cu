#include "arrays.h"

__global__ void saxpy(const float* x, float* y, int n) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) y[i] = 2 * x[i] + y[i];
}

int main(int count, char** arguments) {
    const int n = sizeFrom(count, arguments);
    Array<float> x(n), y(n);
    saxpy<<<blocksFor(n), 256>>>(x.device, y.device, n);
    y.report();
}
