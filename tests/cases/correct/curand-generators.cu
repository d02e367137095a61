// curand's device generators and distributions have the means that they should.
#include "expect.h"
#include <curand_kernel.h>

template <typename State> __global__ void draw() {
    constexpr int draws = 2000;
    State state;
    curand_init(1234, threadIdx.x, 5, &state);
    double uniform = 0, normal = 0, squares = 0, poisson = 0;
    for (int i = 0; i < draws; ++i) {
        uniform += curand_uniform(&state) + curand_uniform_double(&state);
        const double x = i % 2 ? curand_normal(&state) : curand_normal_double(&state);
        normal += x;
        squares += x * x;
        poisson += curand_poisson(&state, 4);
    }
    EXPECT(fabs(uniform / draws - 1) < 0.05 && fabs(poisson / draws - 4) < 0.25);
    EXPECT(fabs(normal / draws) < 0.1 && fabs(squares / draws - 1) < 0.15);
}

// The first block of Philox 4x32-10 with a key and a counter of zero.
__global__ void knownAnswer() {
    curandStatePhilox4_32_10_t state;
    curand_init(0, 0, 0, &state);
    const uint4 four = curand4(&state);
    EXPECT(four.x == 0x6627e8d5 && four.y == 0xe169c58d && four.z == 0xbc57ac4c && four.w == 0x9b00dbd8);
}

int main() {
    draw<curandState><<<1, 4>>>();
    draw<curandStatePhilox4_32_10_t><<<1, 4>>>();
    draw<curandStateMRG32k3a><<<1, 4>>>();
    knownAnswer<<<1, 1>>>();
    return verdict();
}
