// The options of a lone kernel. Its inference is tested by tests/cases/textbook.
#include "tests/engine/checker.h"

namespace warplens {
namespace {

using testing::ElementsAre;
using testing::Field;
using testing::HasSubstr;
using testing::IsEmpty;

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

}  // namespace
}  // namespace warplens
