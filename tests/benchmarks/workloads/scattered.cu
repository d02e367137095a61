#include "arrays.h"

__global__ void permute(const float* in, float* out, int n) {
    const long long i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) out[i * 7919 % n] = in[i * 104729 % n];
}

int main(int count, char** arguments) {
    const int n = sizeFrom(count, arguments);
    Array<float> in(n), out(n);
    permute<<<blocksFor(n), 256>>>(in.device, out.device, n);
    out.report();
}
