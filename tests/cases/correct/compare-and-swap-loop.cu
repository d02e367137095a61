// The programming guide's way to build an atomic: its first, plain read is only a guess.
#include "expect.h"

__device__ double product = 1;

__global__ void multiply() {
    auto* bits = reinterpret_cast<unsigned long long*>(&product);
    unsigned long long old = *bits, assumed;
    do {
        assumed = old;
        old = atomicCAS(bits, assumed, __double_as_longlong(2 * __longlong_as_double(assumed)));
    } while (assumed != old);
}

__global__ void judge() { EXPECT(product == 0x1p128); }

int main() {
    multiply<<<2, 64>>>();
    judge<<<1, 1>>>();
    return verdict();
}
