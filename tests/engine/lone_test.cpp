// The options of a lone kernel. Its inference is tested by tests/cases/textbook.
#include "tests/engine/checker.h"

namespace warplens {
namespace {

using testing::ElementsAre;
using testing::Field;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

constexpr const char* product = R"(
__global__ void product(const float* A, const float* B, float* C, int M, int K, int N) {
    int row = blockIdx.y * blockDim.y + threadIdx.y, col = blockIdx.x * blockDim.x + threadIdx.x;
    if (row >= M || col >= N) return;
    float sum = 0;
    for (int k = FIRST; k < K; ++k) sum += A[row * K + k] * B[k * N + col];
    C[row * N + col] = sum;
}
__global__ void serial(const float* A, const float* B, float* C, int M, int K, int N) {
    for (int row = 0; row < M; ++row)
        for (int col = 0; col < N; ++col)
            for (int k = 0; k < K; ++k) C[row * N + col] += A[row * K + k] * B[k * N + col];
})";

constexpr const char* twice = R"(
__global__ void twice(const int* in, int* out, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) out[i] = 2 * in[i];
})";

TEST(LoneKernel, SaysWhatItGuessedAndThatValuesWereNotChecked) {
    const Checked checked = checkText(product, {"-DFIRST=0"});
    EXPECT_EQ(checked.exitStatus, 0);
    EXPECT_THAT(checked.err, HasSubstr("A[M*K], B[K*N], C[M*N]"));
    EXPECT_THAT(checked.err, HasSubstr("values were not checked"));
}

TEST(LoneKernel, AFormulaOrAReferenceFindsAWrongResult) {
    for (const char* option :
         {"--expect=C=sum(k < K, A[row*K + k] * B[k*N + col])", "--reference=serial"}) {
        const Checked right = checkText(product, {"--const", "FIRST=0", option});
        EXPECT_EQ(right.exitStatus, 0) << right.err;
        EXPECT_THAT(right.err, HasSubstr("C agrees with"));
        EXPECT_THAT(checkText(product, {"--const", "FIRST=1", option}).mistakes,
                    ElementsAre(Field(&Said::kind, "wrong-result")));
    }
}

TEST(LoneKernel, AKernelThatDoesTooLittleMissesItsExpectedValues) {
    for (const std::string body : {"", "c[0] = a[0] + b[0];"}) {
        const Checked checked =
            checkText("__global__ void add(int* a, int* b, int* c, int n) {" + body + "}",
                      {"--expect=c=a[i] + b[i]"});
        EXPECT_THAT(checked.mistakes, ElementsAre(Field(&Said::kind, "wrong-result"))) << body;
    }
}

TEST(LoneKernel, SaysWhereOnlyTheLargestBlockRunsClean) {
    const Checked checked = checkText(R"(
__global__ void sum(const float* in, float* out) {
    __shared__ float parts[32];
    int lane = threadIdx.x % warpSize, warp = threadIdx.x / warpSize;
    float own = in[blockIdx.x * blockDim.x + threadIdx.x];
    for (int d = 16; d > 0; d /= 2) own += __shfl_down_sync(~0u, own, d);
    if (lane == 0) parts[warp] = own;
    __syncthreads();
    if (warp == 0) atomicAdd(out, parts[lane]);
})");
    EXPECT_THAT(checked.err, HasSubstr("sum assumes blocks of 1024 threads"));
}

TEST(LoneKernel, TheToleranceIsForFloatsOnly) {
    EXPECT_THAT(checkText(product, {"-DFIRST=1", "--reference=serial", "--tolerance=0.5"}).mistakes,
                IsEmpty());
    EXPECT_EQ(checkText(twice, {"--expect", "out=2 * i + i / 19", "--tolerance=0.5"}).exitStatus,
              1);
}

TEST(LoneKernel, CountsFitTheGivenValues) {
    const Checked checked =
        checkText(twice, {"--values", "in=3,1,4", "--expect-values", "out=6 2 8"});
    EXPECT_EQ(checked.exitStatus, 0);
    EXPECT_THAT(checked.err, HasSubstr("n = 3"));
}

TEST(LoneKernel, WhatCannotBeUsedIsBadUsage) {
    for (const char* option : {"--array=in=m", "--array=in=len(in)", "--fill=in=1/0",
                               "--values=in=1,x", "--expect=out=in[i + 1]", "--expect=gone=1",
                               "--expect-values=out=1", "--reference=gone", "--const=GONE=1"}) {
        EXPECT_EQ(checkText(twice, {option}).exitStatus, 2) << option;
    }
}

TEST(LoneKernel, AGuessedBlockKeepsWithinTheLaunchBounds) {
    for (const char* index : {"threadIdx.x", "threadIdx.y * 32 + threadIdx.x"}) {
        const Checked checked = checkText(std::string("__global__ void __launch_bounds__(4) k() {"
                                                      "__shared__ int s[1024]; s[") +
                                          index + "] = 1; }");
        EXPECT_EQ(checked.exitStatus, 0) << checked.err;
    }
}

TEST(LoneKernel, GuessedTilesFollowTheGivenOnes) {
    const std::string filter = R"(
__global__ void filter(const float* in, float* out, int n) {
    __shared__ float tile[IN_TILE];
    int t = threadIdx.x, i = blockIdx.x * OUT_TILE + t - RADIUS;
    tile[t] = i >= 0 && i < n ? in[i] : 0;
    __syncthreads();
    if (i >= 0 && i < n && t >= RADIUS && t < OUT_TILE + RADIUS)
        out[i] = tile[t - RADIUS] + tile[t + RADIUS];
})";
    for (const auto& [option, guess] :
         {std::pair("-DRADIUS=3", "OUT_TILE is not defined, and is guessed to be 10"),
          {"-DRADIUS=9", "IN_TILE is not defined, and is guessed to be 22"},
          {"--const=OUT_TILE=32", "IN_TILE is not defined, and is guessed to be 36"},
          {"-DIN_TILE=8", "OUT_TILE is not defined, and is guessed to be 4"}}) {
        const Checked checked = checkText(filter, {option});
        EXPECT_THAT(checked.mistakes, IsEmpty()) << option;
        EXPECT_THAT(checked.err, HasSubstr(guess));
    }
    EXPECT_THAT(checkText("#define IN_TILE 16\n" + filter, {"-DOUT_TILE=10"}).err,
                HasSubstr("RADIUS is not defined, and is guessed to be 3"));
}

TEST(LoneKernel, AWrongResultBlamesTheGridOnlyWhereOneBlockIsRight) {
    const char* scan = R"(
__global__ void scan(const int* in, int* out, int n) {
    __shared__ int part[16];
    int i = blockIdx.x * blockDim.x + threadIdx.x, sum = 0;
    part[threadIdx.x] = i < n ? in[i] : 0;
    __syncthreads();
    for (int k = 0; k <= threadIdx.x; ++k) sum += part[k];
    if (i < n) out[i] = sum;
})";
    const char* right = "--expect=out=sum(k <= i, in[k])";
    EXPECT_THAT(checkText(scan, {right}).err, HasSubstr("with one block the values agree"));
    EXPECT_THAT(checkText(scan, {right, "--arg=n=40"}).err, HasSubstr("the grid has 3 blocks"));
    EXPECT_EQ(checkText(scan, {right, "--grid=1"}).exitStatus, 0);
    const Checked wrong = checkText(scan, {"--expect=out=sum(k < i, in[k])"});
    EXPECT_EQ(wrong.exitStatus, 1);
    EXPECT_THAT(wrong.err, Not(HasSubstr("the grid has")));
}

TEST(LoneKernel, SpareThreadsAreBlamedOnlyWhereWholeBlocksHelp) {
    const std::string start = "__global__ void k(const int* in, int* out, int n) {\n"
                              "int i = blockIdx.x * blockDim.x + threadIdx.x;\n";
    const Checked ahead = checkText(start + "if (i < n) out[i] = in[i + 1] - in[i]; }");
    EXPECT_THAT(ahead.mistakes, ElementsAre(Field(&Said::kind, "out-of-bounds")));
    EXPECT_THAT(ahead.json, Not(HasSubstr("leaves threads to spare")));
    EXPECT_THAT(checkText(start + "out[i] = in[i]; }").json, HasSubstr("leaves threads to spare"));
}

TEST(LoneKernel, ANoteOnSpeedNamesTheGuessesBehindIt) {
    const char* columns = R"(
__global__ void columns(int* out) {
    __shared__ int tile[TILE][32];
    tile[threadIdx.x][0] = 1;
    out[threadIdx.x] = tile[threadIdx.x][0];
})";
    EXPECT_THAT(checkText(columns).err, HasSubstr("a block has 16 threads; TILE is 16"));
    const Checked chosen = checkText(columns, {"-DTILE=32", "--block=32"});
    EXPECT_THAT(chosen.err, HasSubstr("[bank-conflict]"));
    EXPECT_THAT(chosen.err, Not(HasSubstr("Depends on")));
}

TEST(LoneKernel, AFormulaSumsOverWholeArraysOrShowsItsForm) {
    EXPECT_EQ(
        checkText(twice, {"--values=in=3,1,4", "--expect=out=in[i] * (sum(in * max(in, n)) - 26)"})
            .exitStatus,
        0);
    EXPECT_THAT(checkText(twice, {"--expect=out=sum(in[i] * in[i])"}).err,
                HasSubstr("sum(k < n, a[k] * b[k])"));
    EXPECT_THAT(checkText(twice, {"--expect=out=in[row][col]"}).err,
                HasSubstr("in[row * WIDTH + col]"));
    EXPECT_THAT(checkText(product, {"-DFIRST=0", "--expect=C=sum(A * B)"}).err,
                HasSubstr("differs in length"));
}

}  // namespace
}  // namespace warplens
