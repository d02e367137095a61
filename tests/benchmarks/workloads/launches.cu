#include "arrays.h"

__global__ void step(int* values) {
    values[threadIdx.x] += 1;
}

int main(int count, char** arguments) {
    const int n = sizeFrom(count, arguments);
    Array<int> values(64);
    for (int launch = 0; launch < n; ++launch) step<<<1, 64>>>(values.device);
    values.report();
}
