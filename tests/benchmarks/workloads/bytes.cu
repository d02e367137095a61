#include "arrays.h"

__global__ void grey(const unsigned char* rgb, unsigned char* out, int n) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) out[i] = (77 * rgb[3 * i] + 150 * rgb[3 * i + 1] + 29 * rgb[3 * i + 2]) >> 8;
}

int main(int count, char** arguments) {
    const int n = sizeFrom(count, arguments);
    Array<unsigned char> rgb(size_t{3} * n), out(n);
    grey<<<blocksFor(n), 256>>>(rgb.device, out.device, n);
    out.report();
}
