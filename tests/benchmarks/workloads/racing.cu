#include "arrays.h"

__global__ void tally(const int* in, int* bins, int n) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) bins[in[i] % 16] += 1;
}

int main(int count, char** arguments) {
    const int n = sizeFrom(count, arguments);
    Array<int> in(n), bins(16);
    tally<<<blocksFor(n), 256>>>(in.device, bins.device, n);
    bins.report();
}
