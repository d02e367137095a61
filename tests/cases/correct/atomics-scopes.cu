// Every atomic function, in each scope and on global and shared memory.
#include "expect.h"
#include <cuda_bf16.h>
#include <cuda_fp16.h>

struct Cells {
    int sum, difference, least, greatest, swapped, ored, anded, xored;
    unsigned up, down, unsignedLeast, unsignedGreatest;
    unsigned long long wide, wideGreatest;
    long long wideLeast;
    float single;
    double twice;
};

#define UPDATE(name, scope)                                                                        \
    __device__ void name(Cells* c, int t) {                                                        \
        atomicAdd##scope(&c->sum, t);                                                              \
        atomicSub##scope(&c->difference, 2);                                                       \
        atomicMin##scope(&c->least, -t);                                                           \
        atomicMax##scope(&c->greatest, t - 3);                                                     \
        atomicOr##scope(&c->ored, 1 << t % 8);                                                     \
        atomicAnd##scope(&c->anded, t);                                                            \
        atomicXor##scope(&c->xored, t + 1);                                                        \
        atomicInc##scope(&c->up, 9);                                                               \
        atomicDec##scope(&c->down, 9);                                                             \
        atomicMin##scope(&c->unsignedLeast, 0x80000000u + t);                                      \
        atomicMax##scope(&c->unsignedGreatest, 0x80000000u + t);                                   \
        atomicAdd##scope(&c->wide, 1ull << 33);                                                    \
        atomicMax##scope(&c->wideGreatest, (1ull << 63) + t);                                      \
        atomicMin##scope(&c->wideLeast, -(1ll << 40) * t);                                         \
        atomicAdd##scope(&c->single, 0.5f);                                                        \
        atomicAdd##scope(&c->twice, 0.25);                                                         \
        for (int seen = 0, old; (old = atomicCAS##scope(&c->swapped, seen, seen + 3)) != seen;)    \
            seen = old;                                                                            \
    }
UPDATE(onDevice, )
UPDATE(onBlock, _block)
UPDATE(onSystem, _system)

__device__ void judge(const Cells& c) {
    EXPECT(c.sum == 2016 && c.difference == -128 && c.swapped == 192);
    EXPECT(c.least == -63 && c.greatest == 60);
    EXPECT(c.ored == 255 && c.anded == 0 && c.xored == 64);
    EXPECT(c.up == 4 && c.down == 6);
    EXPECT(c.unsignedLeast == 0);
    EXPECT(c.unsignedGreatest == 0x8000003fu);
    EXPECT(c.wide == 1ull << 39 && c.wideLeast == -(63ll << 40));
    EXPECT(c.wideGreatest == (1ull << 63) + 63);
    EXPECT(c.single == 32 && c.twice == 16);
}

__device__ Cells global[3];
__device__ unsigned short narrow;
__device__ float exchanged;
__device__ __half2 halves[2];
__device__ __nv_bfloat162 brains[2];

__global__ void update() {
    __shared__ Cells shared;
    const int t = threadIdx.x;
    if (t == 0) shared = Cells{};
    __syncthreads();
    onDevice(&global[0], t);
    onBlock(&global[1], t);
    onSystem(&global[2], t);
    onBlock(&shared, t);
    atomicCAS(&narrow, (unsigned short)0, (unsigned short)7);
    const float old = atomicExch(&exchanged, 2.5f);
    EXPECT(__syncthreads_count(old == 0) == 1);
    atomicAdd(&halves[0], __floats2half2_rn(1, 2));
    atomicAdd(&halves[1].y, __float2half(0.5f));
    atomicAdd(&brains[0], __floats2bfloat162_rn(1, 2));
    atomicAdd(&brains[1].y, __float2bfloat16(0.5f));
    __syncthreads();
    if (t < 4) judge(t < 3 ? global[t] : shared);
    EXPECT(narrow == 7 && exchanged == 2.5f);
    EXPECT(__low2float(halves[0]) == 64 && __high2float(halves[0]) == 128);
    EXPECT(__low2float(halves[1]) == 0 && __high2float(halves[1]) == 32);
    EXPECT(__low2float(brains[0]) == 64 && __high2float(brains[0]) == 128);
    EXPECT(__low2float(brains[1]) == 0 && __high2float(brains[1]) == 32);
}

int main() {
    update<<<1, 64>>>();
    return verdict();
}
