#include "tests/engine/checker.h"

#include <fmt/format.h>

#include <sys/stat.h>

namespace warplens {
namespace {

using testing::HasSubstr;

/// A program that makes one mistake, and then does this.
std::string afterAMistake(const std::string& deed) {
    return "#include <cstdio>\n#include <cstdlib>\n#include <cstring>\n#include <unistd.h>\n"
           "__global__ void k(int* a) { a[threadIdx.x] = 1; }\n"
           "int main() {\n    int* a; cudaMalloc(&a, 4); k<<<1, 2>>>(a);\n" +
           deed + "\n}";
}

void expectStopped(const Checked& checked, const std::string& words) {
    EXPECT_EQ(checked.status, "stopped");
    EXPECT_THAT(checked.err, HasSubstr(words));
    ASSERT_EQ(checked.mistakes.size(), 1U);
    EXPECT_EQ(checked.mistakes[0].kind, "out-of-bounds");
}

TEST(Limits, EndEndlessPrinting) {
    const Checked checked =
        checkText(afterAMistake(R"(for (;;) printf("%999d\n", 1);)"), {"--max-output", "1"});
    expectStopped(checked, "output limit of 1 MB");
    EXPECT_LT(checked.out.size(), 2U << 20);
}

TEST(Limits, EndEndlessAllocating) {
    expectStopped(checkText(afterAMistake("for (;;) memset(malloc(1 << 20), 1, 1 << 20);"),
                            {"--max-memory", "400"}),
                  "memory limit of 400 MB");
}

TEST(Limits, EndEndlessWriting) {
    expectStopped(
        checkText(afterAMistake(R"(ftruncate(fileno(fopen("big", "w")), 1L << 31); pause();)")),
        "MB of written files");
    expectStopped(checkText(afterAMistake(R"(char name[20];
        for (int i = 0;; ++i) { sprintf(name, "%d", i); fclose(fopen(name, "w")); })")),
                  "too many files");
}

TEST(Limits, EndARunThatWillNotStop) {
    expectStopped(
        checkText("#include <csignal>\n" + afterAMistake("signal(SIGTERM, SIG_IGN); pause();"),
                  {"--timeout", "2"}),
        "time limit");
}

TEST(Limits, EndAFloodOfFindings) {
    std::string source = "int main() {\n    void* p;\n";
    for (int line = 0; line < 1100; ++line) {
        source += "    cudaMalloc(&p, 4);\n";
    }
    const Checked checked = checkText(source + "}");
    EXPECT_EQ(checked.mistakes.size(), 1000U);
    EXPECT_THAT(checked.err, HasSubstr("limit of 1000 findings"));
}

TEST(Limits, FailATerabyteAllocationAsAComputerWould) {
    const Checked checked = checkText(R"(#include <cstdio>
        int main() {
            void* p;
            printf("%s %d", cudaGetErrorName(cudaMalloc(&p, 1L << 40)), !malloc(1L << 40));
        })");
    EXPECT_EQ(checked.out, "cudaErrorMemoryAllocation 1");
}

TEST(Limits, SayHowFarAHugeGridGot) {
    const Checked checked =
        checkText("__global__ void k(int* a) { atomicAdd(a, 1); }",
                  {"--grid", "2147483647", "--block", "32", "--array", "a=1", "--timeout", "1"});
    EXPECT_EQ(checked.status, "stopped");
    EXPECT_THAT(checked.err, HasSubstr("time limit"));
}

TEST(Limits, EndEndlessRecursionOnEitherSide) {
    EXPECT_THAT(checkText("int f(int n) { int r = f(n + 1); printf(\"%d\", r); return r; }\n"
                          "int main() { return f(0); }")
                    .err,
                HasSubstr("stack"));
    const Checked device = checkText("__device__ int f(int* a, int n) { return a[0] = f(a, n); }\n"
                                     "__global__ void k(int* a) { f(a, 1); }");
    EXPECT_NE(device.exitStatus, 0);
    EXPECT_THAT(device.err, HasSubstr("fills the thread's stack"));
}

TEST(Limits, EndATemplateExplosion) {
    const Checked checked = checkText(R"(template <class T, T... N> struct List {};
        template <int N> struct Tree : __make_integer_seq<List, long, 1'000'000 + N>, Tree<N + 1> {};
        int main() { Tree<0> tree; })",
                                      {"--max-memory", "100"});
    EXPECT_EQ(checked.exitStatus, 3);
    EXPECT_THAT(checked.err, HasSubstr("Compiling took more than"));
}

TEST(Limits, ReadNoEndlessSource) {
    const Scratch scratch;
    ASSERT_EQ(mkfifo((scratch.path / "pipe.h").c_str(), S_IRWXU), 0);
    for (const char* header : {"/dev/zero", "pipe.h"}) {
        const Checked checked =
            check({scratch.write("a.cu", fmt::format("#include \"{}\"\nint main() {{}}", header))});
        EXPECT_EQ(checked.status, "compile-error");
        EXPECT_THAT(checked.err, HasSubstr("no plain file of at most 16 MB"));
    }
    EXPECT_THAT(check({"/dev/zero"}).err, HasSubstr("larger than 16 MB"));
}

}  // namespace
}  // namespace warplens
