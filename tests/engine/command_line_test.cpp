#include "tests/engine/checker.h"

#include <nlohmann/json.hpp>

namespace warplens {
namespace {

using testing::HasSubstr;
using testing::Not;

const char* const scale = R"(__global__ void scale(const int* in, int* out, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) out[i] = 2 * in[i];
}
)";

TEST(CommandLine, CallsACleanRunClean) {
    const Checked checked = checkText(scale);
    EXPECT_EQ(checked.exitStatus, 0);
    EXPECT_THAT(checked.err, HasSubstr("no mistakes in this run"));
}

TEST(CommandLine, ReportsInACompilersForm) {
    const Checked checked =
        checkText(scale, {"--grid", "5", "--block", "4", "--arg", "n=17", "--array", "out=16"});
    EXPECT_EQ(checked.exitStatus, 1);
    EXPECT_THAT(checked.err,
                HasSubstr("test.cu:3:23: error: Thread 0 of block 4 writes out[16]; out "
                          "has 16 elements [out-of-bounds]\n"
                          "    3 |     if (i < n) out[i] = 2 * in[i];\n"
                          "      |                       ^\n"));
    const auto launch = nlohmann::json::parse(checked.json).at("launches").at(0);
    EXPECT_EQ(launch.at("kernel"), "scale");
    EXPECT_EQ(launch.at("grid"), nlohmann::json({5, 1, 1}));
    EXPECT_EQ(launch.at("block"), nlohmann::json({4, 1, 1}));
}

TEST(CommandLine, FillsAnArrayAsAsked) {
    const Checked checked = checkText(scale, {"--arg", "n=8", "--array", "in=8:unset"});
    ASSERT_EQ(checked.mistakes.size(), 1U);
    EXPECT_EQ(checked.mistakes[0].kind, "uninitialized-read");
}

TEST(CommandLine, RefusesBadUsageByName) {
    const std::vector<std::pair<std::vector<std::string>, std::string>> cases{
        {{"--grid", "4x4"}, "'4x4'"},
        {{"--block", "-1"}, "--block"},
        {{"--block", "1,2,3,4"}, "--block"},
        {{"--gpus", "9"}, "--gpus"},
        {{"--arg", "m=1"}, "no scalar parameter named m"},
        {{"--arg", "n=many"}, "'many'"},
        {{"--array", "in=4:twos"}, "in=4:twos"},
        {{"--kernel", "nope"}, "nope"},
        {{"--order", "any"}, "--order"},
        {{"-std=c++03"}, "c++03"},
        {{"absent.cu"}, "cannot read absent.cu"},
        {{"--blocks", "4"}, "--blocks"},
        {{"--launch", "2"}, "names no launch"}};
    for (const auto& [options, phrase] : cases) {
        const Checked checked = checkText(scale, options);
        EXPECT_EQ(checked.exitStatus, 2) << phrase;
        EXPECT_EQ(checked.status, "bad-usage") << phrase;
        EXPECT_THAT(checked.err, HasSubstr(phrase));
    }
}

TEST(CommandLine, RefusesArgumentsForAWholeProgram) {
    const Checked checked = checkText("int main() {}", {"--arg", "n=1"});
    EXPECT_EQ(checked.exitStatus, 2);
    EXPECT_THAT(checked.err, HasSubstr("--kernel"));
}

TEST(CommandLine, KeepsArraysAsLongAsTheirCountWhateverTheIndex) {
    const Checked checked =
        checkText("__global__ void k(int* a, int n) {\n"
                  "    if (int i = blockDim.x * threadIdx.x; i < n) a[i] = 1;\n}",
                  {"--grid", "1", "--block", "25", "--arg", "n=20"});
    EXPECT_THAT(checked.err, HasSubstr("(a[20], n = 20)"));
    EXPECT_THAT(checked.err, HasSubstr("some elements got no result"));
}

TEST(CommandLine, SaysWhichHostLoopWasStopped) {
    const Checked checked = checkText("int main() {\n    printf(\"start\");\n"
                                      "    for (long i = 1; i != 0; i += 2) {}\n}",
                                      {"--timeout", "0.3"});
    EXPECT_THAT(checked.err, HasSubstr("The host was at line 3."));
}

TEST(CommandLine, ReportsACompileError) {
    const Checked checked = checkText("__global__ void k() {\n    int a = b;\n}\n");
    EXPECT_EQ(checked.exitStatus, 2);
    EXPECT_EQ(checked.status, "compile-error");
    EXPECT_THAT(checked.err, HasSubstr("test.cu:2:13: error"));
}

TEST(CommandLine, PassesStreamsArgumentsAndTheExitCode) {
    const Scratch scratch;
    scratch.write("twice.h", "int twice(int);");
    const Checked checked = check({scratch.write("main.cu", R"(#include <cstdio>
        #include <twice.h>
        int main(int, char** words) {
            int n;
            scanf("%d", &n);
            printf("%d %s", twice(n), words[1]);
            fprintf(stderr, "aside");
            return CODE;
        })"),
                                   scratch.write("twice.cpp", "int twice(int n) { return 2 * n; }"),
                                   "-I", scratch.path, "-DCODE=7", "--", "--word"},
                                  "21");
    EXPECT_EQ(checked.out, "42 --word");
    EXPECT_THAT(checked.err, testing::StartsWith("aside"));
    EXPECT_EQ(checked.exitCode, 7);
    EXPECT_EQ(checked.exitStatus, 0);
}

TEST(CommandLine, StartsItsReportOnALineOfItsOwn) {
    const auto reportAfter = [](const std::string& stream) {
        return checkText("#include <cstdio>\nint main() { fputs(\"half\", " + stream + "); }").err;
    };
    EXPECT_THAT(reportAfter("stderr"), testing::StartsWith("half\nwarplens"));
    EXPECT_THAT(reportAfter("stdout"), testing::StartsWith("warplens"));
}

TEST(CommandLine, NeverCallsAnIncompleteRunClean) {
    for (const char* source :
         {"__global__ void k(int* a) { for (long i = 1; i != 0; ++i) a[threadIdx.x] = i; }\n"
          "int main() { int* a; cudaMalloc(&a, 4); k<<<1, 1>>>(a); }",
          "int main() { for (volatile long i = 1; i != 0; i = i + 1) {} }"}) {
        const Checked checked = checkText(source, {"--timeout", "0.3"});
        EXPECT_EQ(checked.exitStatus, 3);
        EXPECT_EQ(checked.status, "stopped");
        EXPECT_THAT(checked.err, HasSubstr("time limit"));
        EXPECT_THAT(checked.err, Not(HasSubstr("no mistakes")));
    }
}

TEST(CommandLine, RefusesWhatItLacksOnlyWhenItIsReached) {
    const char* source = "int main(int count, char**) {\n"
                         "    cudaGraph_t graph;\n"
                         "    if (count > 1) cudaGraphCreate(&graph, 0);\n}";
    EXPECT_EQ(checkText(source).exitStatus, 0);
    const Checked checked = checkText(source, {"--", "graph"});
    EXPECT_EQ(checked.exitStatus, 3);
    EXPECT_EQ(checked.status, "unsupported");
    EXPECT_THAT(checked.err, HasSubstr("Line 3 calls cudaGraphCreate"));
}

TEST(CommandLine, EndsALoopThatKeepsRepeatingAnError) {
    const Checked checked = checkText("int main() { while (true) cudaSetDevice(1); }");
    EXPECT_EQ(checked.exitStatus, 1);
    EXPECT_THAT(checked.err, HasSubstr("never ends"));
    EXPECT_THAT(checked.err, HasSubstr("--gpus 2"));
}

TEST(CommandLine, LetsNoSourceTextSteerTheTerminal) {
    const Checked checked = checkText("__global__ void k() { nope(\"\x1b[2J\"); }");
    EXPECT_THAT(checked.err, HasSubstr("[2J"));
    EXPECT_THAT(checked.err, Not(HasSubstr("\x1b")));
}

}  // namespace
}  // namespace warplens
