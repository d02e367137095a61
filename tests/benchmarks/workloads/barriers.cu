#include "arrays.h"

__global__ void scan(const int* in, int* out, int n) {
    __shared__ int sums[256];
    const int t = threadIdx.x, i = blockIdx.x * 256 + t;
    sums[t] = i < n ? in[i] : 0;
    for (int step = 1; step < 256; step *= 2) {
        __syncthreads();
        const int before = t >= step ? sums[t - step] : 0;
        __syncthreads();
        sums[t] += before;
    }
    if (i < n) out[i] = sums[t];
}

int main(int count, char** arguments) {
    const int n = sizeFrom(count, arguments);
    Array<int> in(n), out(n);
    scan<<<blocksFor(n), 256>>>(in.device, out.device, n);
    out.report();
}
