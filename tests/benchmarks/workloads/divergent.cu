#include "arrays.h"

__global__ void collatz(int* steps, int n) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    int taken = 0;
    for (unsigned value = i % 9973 + 1; value != 1; ++taken) {
        if (value % 2 == 0) value /= 2;
        else value = 3 * value + 1;
    }
    if (i < n) steps[i] = taken;
}

int main(int count, char** arguments) {
    const int n = sizeFrom(count, arguments);
    Array<int> steps(n);
    collatz<<<blocksFor(n), 256>>>(steps.device, n);
    steps.report();
}
