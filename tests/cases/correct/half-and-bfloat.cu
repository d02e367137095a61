// The 16-bit types: all their values against the headers' host code, and each family of functions.
#include "expect.h"
#include <cmath>
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <vector>

constexpr int values = 1 << 16, results = 16;

__host__ __device__ void convert(unsigned short bits, unsigned short* out) {
    const __half h = __ushort_as_half(bits), other = __ushort_as_half(bits * 40503u >> 3);
    const __nv_bfloat16 b = __ushort_as_bfloat16(bits);
    const float f = __half2float(h) * 1.0007f, g = __bfloat162float(b) * 1.003f;
    const __half halves[] = {__float2half_rn(f), __float2half_rz(f), __float2half_ru(f), __float2half_rd(f),
                             h + other, h * other, __int2half_rd(bits * 3 - 99999), __double2half(f)};
    const __nv_bfloat16 brains[] = {__float2bfloat16_rn(g), __float2bfloat16_rz(g), __float2bfloat16_ru(g),
                                    b + __ushort_as_bfloat16(bits ^ 0x8135), b * b};
    for (__half one : halves) *out++ = __half_as_ushort(one);
    for (__nv_bfloat16 one : brains) *out++ = __bfloat16_as_ushort(one);
    *out++ = __half2short_rz(h);
    *out++ = __half2uint_rz(h);
    *out++ = (h < other) + 2 * __hgeu(h, other) + 4 * __hisnan(h);
}

__global__ void convertAll(unsigned short* out) {
    const int bits = blockIdx.x * blockDim.x + threadIdx.x;
    convert(bits, out + bits * results);
}

__device__ bool near(float a, float b) { return fabsf(a - b) <= 0.01f * fabsf(b); }

template <typename T, typename Pair> __global__ void functions(float x) {  // 2.5
    const T a = x, b = -1.5f;
    const Pair p(a, b), q(b, b);
    EXPECT(float(a - b) == 4 && float(a / T(0.5f)) == 5 && float(__habs(b)) == 1.5f && float(-a) == -x);
    EXPECT(float(__hfma(a, b, a)) == -1.25f && float(__hfma_relu(a, b, a)) == 0 && float(__hadd_sat(a, a)) == 1);
    EXPECT(__hmax(a, b) == a && __hmin(a, T(NAN)) == a && __hisnan(__hmax_nan(a, T(NAN))));
    EXPECT(float(hfloor(b)) == -2 && float(hceil(a)) == 3 && float(hrint(a)) == 2 && float(htrunc(b)) == -1);
    EXPECT(near(hsqrt(a), sqrtf(x)) && near(hrsqrt(a), rsqrtf(x)) && near(hrcp(a), 1 / x));
    EXPECT(near(hexp(a), expf(x)) && near(hlog(a), logf(x)) && near(hexp10(a), exp10f(x)));
    EXPECT(near(hsin(a), sinf(x)) && near(hcos(a), cosf(x)) && near(htanh(a), tanhf(x)));
    EXPECT(near(htanh_approx(a), tanhf(x)) && near(h2exp2(p).y, exp2f(-1.5f)) && near(h2log2(p).x, log2f(x)));
    EXPECT(__hbeq2(p * q + p, Pair(T(-1.25f), T(0.75f))) && !__hbgt2(p, q) && __hgt2_mask(p, q) == 0xffff);
    EXPECT(__hbeq2(__hmax2(p, -q), Pair(a, -b)) && float(__heq2(p, q).y) == 1 && float(__h2div(p, q).y) == 1);
    EXPECT(float(__shfl_xor_sync(~0u, T(int(threadIdx.x)), 1)) == (threadIdx.x ^ 1));
}

int main() {
    unsigned short *table, want[results];
    std::vector<unsigned short> got(values * results);
    cudaMalloc(&table, got.size() * 2);
    convertAll<<<values / 256, 256>>>(table);
    cudaMemcpy(got.data(), table, got.size() * 2, cudaMemcpyDeviceToHost);
    cudaFree(table);
    for (int bits = 0; bits < values; bits += 7) {
        convert(bits, want);
        for (int r = 0; r < results; ++r)
            if (EXPECT(got[bits * results + r] == want[r]))
                printf("result %d of %x: %x, not %x\n", r, bits, got[bits * results + r], want[r]);
    }
    functions<__half, __half2><<<1, 32>>>(2.5f);
    functions<__nv_bfloat16, __nv_bfloat162><<<1, 32>>>(2.5f);
    return verdict();
}
