// The intrinsics that round in a given direction or work on bits, and libdevice against the host.
#include "expect.h"
#include <cfloat>
#include <climits>
#include <cmath>

__global__ void rounding(float one) {
    const float tiny = one * 1e-10f, above = nextafterf(one, 2), below = nextafterf(one, 0);
    EXPECT(__fadd_ru(one, tiny) == above && __fadd_rn(one, tiny) == 1 && __fadd_rz(one, -tiny) == below);
    EXPECT(__fsub_rd(one, tiny) == below && __fsub_ru(one, tiny) == 1);
    EXPECT(__fmul_ru(above, above) > __fmul_rd(above, above));
    EXPECT(__fdiv_ru(one, 3) == nextafterf(__fdiv_rd(one, 3), 1));
    EXPECT(__fsqrt_ru(2 * one) > __fsqrt_rz(2 * one) && __frcp_ru(3 * one) > __frcp_rd(3 * one));
    EXPECT(__fmaf_ru(tiny, tiny, one) == above && __frsqrt_rn(4 * one) == 0.5f);
    EXPECT(__dadd_ru(one, 1e-30) == 1 + DBL_EPSILON && __dsub_rz(one, 1e-30) < 1);
    EXPECT(__double2float_ru(1 + 1e-12 * one) == above && __double2int_rd(-0.5 * one) == -1);
    EXPECT(__int2float_rz(INT_MAX * int(one)) == 2147483520.0f && __ull2float_ru(16777217 * int(one)) == 16777218);
    EXPECT(roundf(2.5f * one) == 3 && rintf(2.5f * one) == 2 && llrint(-3.5 * one) == -4 && lroundf(-0.5f * one) == -1);
    EXPECT(isnan(sqrtf(-one)) && isinf(one / 0) && !isfinite(logf(one - 1)) && signbit(-0.0f * one));
    EXPECT(fminf(NAN, one) == 1 && fmaxf(one, NAN) == 1 && signbit(fminf(0, -0.0f * one)));
    EXPECT(__builtin_isnormal(one) && __builtin_isinf(one / 0) && !__builtin_isnan(one));
    EXPECT(__hiloint2double(__double2hiint(one), __double2loint(one) + 1) == 1 + DBL_EPSILON);
}

__global__ void bits(unsigned x) {  // 0x80f01234
    EXPECT(__clzll(x) == 32 && __ffsll((long long)x << 20) == 23 && __popcll(~0ull - x) == 54);
    EXPECT(__brevll(x) == 0x2c480f01ull << 32 && __clz(x - x) == 32 && __ffs(x - x) == 0);
    EXPECT(__fns(x, 0, 2) == 4 && __fns(x, 31, -2) == 23 && __fns(x, 3, 0) == ~0u);
    EXPECT(__funnelshift_l(x, 1, 4) == 0x18 && __funnelshift_r(x, 1, 36) == 0x180f0123);
    EXPECT(__funnelshift_lc(x, 1, 40) == x && __funnelshift_rc(x, 1, 40) == 1);
    EXPECT(__mulhi(x, 2) == -1 && __umul64hi(x, 1ull << 48) == 0x80f0 && __mul24(x, 1) == int(0xfff01234));
    EXPECT(__sad(x & 15, 9, 1) == 6 && __hadd(INT_MAX, int(x & 4)) == 0x40000001 && __urhadd(x, 1) == 0x4078091b);
    EXPECT(__vadd4(x, x) == 0x00e02468 && __vaddss4(x, x) == 0x80e02468 && __vsubus2(x, 0x90000034) == 0x1200);
    EXPECT(__vabsdiffu4(x, 0x90001300) == 0x10f00134 && __vsadu4(x, 0) == 0x80 + 0xf0 + 0x12 + 0x34);
    EXPECT(__vmaxs2(x, 0) == 0x1234 && __vminu4(x, 0x20202020) == 0x20201220 && __vabs4(x) == 0x80101234);
    EXPECT(__vcmpgts4(x, 0) == 0xffff && __vsetltu2(x, 0x1235) == 1 && __vavgu4(x, 0x01010101) == 0x41790a1b);
    EXPECT(__dp4a(x, 0x01010102u, 5u) == 0x80 + 0xf0 + 0x12 + 0x68 + 5 && __dp4a(int(x), 0x01010000, 0) == -144);
    EXPECT(__dp2a_lo(x, 0x0102u, 0u) == 0x2468 + 0x80f0);
}

#define FUNCTIONS(X)                                                                               \
    X(sin(x)) X(cos(x * 1e6f)) X(tan(x)) X(asin(x / 9)) X(acos(x / 9)) X(atan2(x, 1 - x)) X(sinh(x))   \
    X(cosh(x)) X(tanh(x)) X(asinh(x)) X(exp(x)) X(exp2(x)) X(expm1(x)) X(log(x)) X(log2(x)) X(log10(x)) \
    X(log1p(x)) X(pow(x, x)) X(cbrt(x)) X(hypot(x, x)) X(erf(x)) X(erfc(x)) X(tgamma(x)) X(lgamma(x + 3)) \
    X(fmod(x * 99, x + 1)) X(remainder(x * 99, x + 1)) X(ldexp(x, 5)) X(floor(x)) X(fdim(x, x / 2))   \
    X(sin(x * 1e20f)) X(pow(x, 3)) X(logb(x))
#define STORE(expression) *out++ = expression;
constexpr int functions = 32, points = 8;

template <typename T> __host__ __device__ void evaluate(T x, T* out) { FUNCTIONS(STORE) }
template <typename T> __global__ void tabulate(T* out) {
    evaluate<T>(threadIdx.x + 0.375f, out + threadIdx.x * functions);
}

template <typename T> void compare(T tolerance) {
    T *table, want[functions];
    cudaMallocManaged(&table, points * functions * sizeof(T));
    tabulate<<<1, points>>>(table);
    cudaDeviceSynchronize();
    for (int point = 0; point < points; ++point) {
        evaluate<T>(point + 0.375f, want);
        for (int f = 0; f < functions; ++f)
            EXPECT(std::abs(table[point * functions + f] - want[f]) <= tolerance * std::abs(want[f]));
    }
    cudaFree(table);
}

int main() {
    rounding<<<1, 1>>>(1);
    bits<<<1, 1>>>(0x80f01234);
    compare<float>(8 * FLT_EPSILON);
    compare<double>(8 * DBL_EPSILON);
    return verdict();
}
