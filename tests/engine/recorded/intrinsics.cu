// Gives every intrinsic the same 2,048 sets of operands: all pairs of 32 edge cases, then random
// ones. It prints a digest of an exact intrinsic's results, and a sample of an approximate one's.
// With an expression as its argument, it prints all of that one's operands and results.
#include <cuda_bf16.h>
#include <cuda_fp16.h>

#include <cstdio>
#include <cstring>
#include <random>
#include <vector>

using Bits = unsigned long long;

constexpr int edges = 32;
constexpr int sets = 2 * edges * edges;

struct Operands {
    float reals[3];
    double doubles[3];
    Bits integers[3];
};

template <typename T> __device__ Bits bitsOf(T value) {
    Bits bits = 0;
    memcpy(&bits, &value, sizeof value);
    return bits;
}

// A double's NaN keeps an operand's payload, and which operand's is the assembler's choice.
__device__ Bits bitsOf(double value) {
    return isnan(value) ? 1 : __double_as_longlong(value);
}

__global__ void evaluate(const Operands* all, Bits* results) {
    const int set = blockIdx.x * blockDim.x + threadIdx.x;
    const Operands& given = all[set];
    const float x = given.reals[0], y = given.reals[1], z = given.reals[2];
    const double a = given.doubles[0], b = given.doubles[1], c = given.doubles[2];
    const Bits p = given.integers[0], q = given.integers[1];
    const long long l = p, m = q;
    const unsigned u = p, v = q, w = given.integers[2];
    const int i = u, j = v, k = w;
    const __half h = x, g = y, f = z;
    const __nv_bfloat16 bh = x, bg = y, bf = z;
    const __half2 h2{h, f}, g2{g, h}, f2{f, g};
    const __nv_bfloat162 bh2{bh, bf}, bg2{bg, bh}, bf2{bf, bg};
    // The error of the fast sines is documented from -pi to pi.
    const float angle = fabsf(x) > 3.14f && isfinite(x) ? fmodf(x, 3.14f) : x;
    float realPart;
    double doublePart;
    int wholePart;
    bool low, high;
    Bits* next = results + set;
#define EXACT(...) *next = bitsOf(__VA_ARGS__), next += sets;
#define NEAR(relative, absolute, ...) *next = __double_as_longlong(__VA_ARGS__), next += sets;
#include "intrinsics.inc"
#undef EXACT
#undef NEAR
}

struct Row {
    const char* expression;
    bool isExact;
    double relative;
    double absolute;
};

constexpr double ulp = 0x1p-23, doubleUlp = 0x1p-52, tiny = 0x1p-126;
const Row rows[] = {
#define EXACT(...) {#__VA_ARGS__, true},
#define NEAR(relative, absolute, ...) {#__VA_ARGS__, false, relative, absolute},
#include "intrinsics.inc"
};

std::vector<Operands> makeOperands() {
    const double reals[edges] = {
        0.0,     -0.0,   1,       -1,      0.5,     -0.5,     1.5,      2.5,
        -2.5,    3,      0.1,     -1. / 3, 1e-45,   -1e-39,   0x1p-126, 0x1.fffffep127,
        6e-8,    65504,  65520,   -32769,  0x1p31,  -0x1p31,  0x1p32,   0x1p63,
        -0x1p63, 0x1p64, 1e-310,  1e308,   100.25,  INFINITY, -INFINITY, NAN};
    const Bits integers[edges] = {
        0,          1,          2,          7,          31,           32,         33,    64,
        0x7f,       0x80,       0xff,       0x7fff,     0x8000,       0xffff,     2049,  0x7654,
        0xffffff,   0x800000,   0x1000001,  0x7fffffff, 0x80000000,   0xffffffff, ~0ULL, ~1ULL,
        0x80808080, 0x7f7f7f7f, 0x80007fff, 0x12345678, 1ULL << 63,   ~0ULL >> 1, -257ULL,
        (1ULL << 53) + 1};
    std::mt19937_64 random(1);
    std::vector<Operands> all(sets);
    for (int set = 0; set < sets; ++set) {
        const int edge[] = {set % edges, (set / edges + 5 * set + 3) % edges,
                            (set / edges * 3 + 7 * set) % edges};
        for (int operand = 0; operand < 3; ++operand) {
            const long long digits = random();
            const double real = ldexp(digits, static_cast<int>(random() % 10) - 66);
            const bool isEdge = set < edges * edges;
            all[set].reals[operand] = all[set].doubles[operand] =
                isEdge ? reals[edge[operand]] : real;
            all[set].integers[operand] = isEdge ? integers[edge[operand]] : digits >> set % 48;
        }
    }
    return all;
}

void print(const Row& row, const Bits* results) {
    printf("%s\t", row.expression);
    if (row.isExact) {
        Bits digest = 0;
        for (int set = 0; set < sets; ++set) {
            digest = (digest ^ digest >> 29 ^ results[set]) * 0x9e3779b97f4a7c15;
        }
        printf("%016llx\n", digest);
        return;
    }
    printf("%.3g %.3g\t", row.relative, row.absolute);
    for (int sample = 0; sample < edges + 16; ++sample) {
        double value;
        memcpy(&value, &results[sample < edges ? sample : sets + edges - 1 - sample], sizeof value);
        printf(" %.*g", row.relative < 1e-12 && row.absolute < 1e-9 ? 17 : 9, value);
    }
    printf("\n");
}

int main(int count, char** arguments) {
    const std::vector<Operands> operands = makeOperands();
    Operands* given;
    Bits* results;
    cudaMallocManaged(&given, sets * sizeof(Operands));
    cudaMallocManaged(&results, std::size(rows) * sets * sizeof(Bits));
    memcpy(given, operands.data(), sets * sizeof(Operands));
    evaluate<<<sets / 64, 64>>>(given, results);
    cudaDeviceSynchronize();
    for (const Row& row : rows) {
        const Bits* own = results + (&row - rows) * sets;
        if (count == 1) {
            print(row, own);
        }
        for (int set = 0; count > 1 && strstr(row.expression, arguments[1]) && set < sets; ++set) {
            const auto& [reals, doubles, integers] = operands[set];
            printf("%s\t%a %a %a %llx %llx %llx\t%llx\n", row.expression, doubles[0], doubles[1],
                   doubles[2], integers[0], integers[1], integers[2], own[set]);
        }
    }
    cudaFree(given);
    cudaFree(results);
}
