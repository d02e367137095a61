// Inline PTX as programs write it: predicates, scopes, loops, bit fields and memory.
#include "expect.h"

#define WORD(text, ...) [&] { unsigned r; asm(text : "=r"(r) : __VA_ARGS__); return r; }()

__global__ void arithmetic(unsigned x, float f) {  // 0x80f01234, 2.5
    EXPECT(WORD("bfe.u32 %0, %1, 20, 8;", "r"(x)) == 0x0f && WORD("bfe.s32 %0, %1, 16, 8;", "r"(x)) == -16);
    EXPECT(WORD("bfe.s32 %0, %1, 28, 9;", "r"(x)) == -8 && WORD("bfe.s32 %0, %1, 31, 0;", "r"(x)) == 0);
    EXPECT(WORD("bfi.b32 %0, 0xfab, %1, 4, 8;", "r"(x)) == 0x80f01ab4);
    EXPECT(WORD("bfind.u32 %0, %1;", "r"(x)) == 31 && WORD("bfind.s32 %0, %1;", "r"(x)) == 30);
    EXPECT(WORD("lop3.b32 %0, %1, %2, %3, %4;", "r"(x), "r"(0xff), "r"(1), "n"(0xf0 & ~0xcc | 0xaa)) == 0x80f01201);
    EXPECT(WORD("prmt.b32 %0, %1, 0, 0x0123;", "r"(x)) == 0x3412f080);
    EXPECT(WORD("shl.b32 %0, %1, 32;", "r"(x)) == 0 && WORD("shr.s32 %0, %1, 99;", "r"(x)) == ~0u);
    EXPECT(WORD("mad.hi.s32 %0, %1, 4, 10;", "r"(x)) == 8 && WORD("add.sat.s32 %0, %1, %1;", "r"(x)) == 1u << 31);
    EXPECT(WORD("cvt.rpi.s32.f32 %0, %1;", "f"(-f)) == -2 && WORD("cvt.sat.u8.s32 %0, %1;", "r"(x >> 4)) == 255);
    EXPECT(WORD("{ .reg .pred p<2>; setp.gt.f32 p0|p1, %1, 1e+0; mov.u32 %0, 1;\n"
                "@p1 mov.u32 %0, 2; @!p1 add.u32 %0, %0, 010; /* octal */ }", "f"(f)) == 9);
    EXPECT(WORD("{ .reg .u32 t; mov.u32 t, 1; { .reg .u32 t; mov.u32 t, 5; } add.u32 %0, t, %1; }", "r"(1)) == 2);
    EXPECT(WORD("{ .reg .pred p; .reg .u32 n; mov.u32 n, %1; mov.u32 %0, 0;\n"
                "again%=: add.u32 %0, %0, n; sub.u32 n, n, 1; setp.ne.u32 p, n, 0; @p bra again%=; }",
                "r"(threadIdx.x + 1)) == (threadIdx.x + 1) * (threadIdx.x + 2) / 2);
    unsigned low = x, high = 1;
    asm("add.cc.u32 %0, %0, %2; addc.u32 %1, %1, 0;" : "+r"(low), "+r"(high) : "r"(x));
    EXPECT(low == 2 * x && high == 2);
    float y;
    asm("fma.rn.sat.f32 %0, %1, 0f3E000000, 0.25;" : "=f"(y) : "f"(f));
    EXPECT(y == 0.5625f);
    asm("mul.ftz.f32 %0, %1, 1e-39;" : "=f"(y) : "f"(f));
    EXPECT(y == 0);
    asm("ex2.approx.ftz.f32 %0, %1;" : "=f"(y) : "f"(2 * f));
    EXPECT(y == 32);
    EXPECT(WORD("mov.u32 %0, %%lanemask_lt;", ) == (1u << threadIdx.x) - 1);
    EXPECT(WORD("mov.u32 %0, %%smid;", ) < WORD("mov.u32 %0, %%nsmid;", ));
    EXPECT(WORD("{ .reg .pred p; shfl.sync.up.b32 %0|p, %1, 3, 0, -1; @!p mov.u32 %0, 77; }", "r"(threadIdx.x)) ==
           (threadIdx.x < 3 ? 77 : threadIdx.x - 3));
}

__device__ int4 quads[64];
__device__ int flag, message;

__global__ void memory() {
    const int t = threadIdx.x;
    asm volatile("st.global.v4.s32 [%0], {%1, 1, 2, -3};" ::"l"(&quads[t]), "r"(t) : "memory");
    asm volatile("bar.sync 0;" ::: "memory");
    EXPECT(__ldcg(&quads[63 - t]).x == 63 - t && __ldg(&quads[t].y) == 1);
    int last;
    asm volatile("ld.global.s8 %0, [%1+12];" : "=r"(last) : "l"(&quads[t]));
    EXPECT(last == -3);
    if (t == 40) {
        message = 5;
        asm volatile("red.release.gpu.global.add.s32 [%0], 1;" ::"l"(&flag) : "memory");
    } else if (t == 0) {
        do asm volatile("ld.acquire.gpu.s32 %0, [%1];" : "=r"(last) : "l"(&flag) : "memory");
        while (last == 0);
        EXPECT(message == 5);
    }
    asm volatile("" ::: "memory");
    if (t > 64) asm volatile("pmevent 1;");
    asm volatile("exit;");
    EXPECT(false);
}

int main() {
    arithmetic<<<1, 32>>>(0x80f01234, 2.5f);
    memory<<<1, 64>>>();
    return verdict();
}
