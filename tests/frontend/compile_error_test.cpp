#include "tests/frontend/compiled.h"

namespace warplens {
namespace {

using testing::HasSubstr;

Finding firstError(const Request& request, Status status = Status::CompileError) {
    const Compiled compiled(request);
    EXPECT_EQ(compiled.translation.status, status);
    const Finding& error = compiled.translation.findings.at(0);
    EXPECT_EQ(error.kind, status == Status::CompileError ? "compile-error" : "usage");
    EXPECT_EQ(error.severity, Severity::Error);
    return error;
}

Finding firstError(const std::string& text) {
    return firstError(requestFor(text));
}

TEST(CompileErrors, HaveTheirPlaceAndASuggestion) {
    const Finding error = firstError("__global__ void k(int* a) {\n\u00A0a[threadidx.x] = 1;\n}");
    EXPECT_EQ(error.file, "test.cu");
    EXPECT_EQ(error.line, 2U);
    EXPECT_EQ(error.column, 5U);
    EXPECT_THAT(error.message, HasSubstr("did you mean 'threadIdx'"));
}

TEST(CompileErrors, CarryClangsNotes) {
    const Finding error = firstError("int twice(int);\n__global__ void k() { twice(1); }");
    EXPECT_THAT(error.explanation, HasSubstr("marked __device__"));
    EXPECT_THAT(error.explanation, HasSubstr("Line 1: candidate function not viable"));
}

TEST(CompileErrors, IncludeThoseThatWaitForACaller) {
    EXPECT_EQ(firstError("inline __host__ __device__ void f() {\n throw 1;\n}\n"
                         "__global__ void k() { f(); }")
                  .line,
              2U);
}

TEST(CompileErrors, InALibraryBelongToTheCallingLine) {
    const Finding error = firstError(
        "#include <algorithm>\nstruct S {} s[2];\nint main() {\n std::sort(s, s + 2);\n}");
    EXPECT_EQ(error.file, "test.cu");
    EXPECT_EQ(error.line, 4U);
}

TEST(CompileErrors, PointAtAMissingInclude) {
    const Finding error = firstError("#include <stdio.h>\n#include <absent.h>\nint main() {}");
    EXPECT_EQ(error.line, 2U);
    EXPECT_THAT(error.message, HasSubstr("'absent.h' file not found"));
}

TEST(CompileErrors, NameWhatAPageHasEaten) {
    EXPECT_EQ(firstError("global void k() {}").message, "'global' should be __global__");
    EXPECT_EQ(firstError("**global** void k() {}").message, "'global' should be __global__");
    EXPECT_EQ(firstError("__global__ void k() { _syncthreads(); }").message,
              "'_syncthreads' should be __syncthreads");
    EXPECT_THAT(firstError("__global__ void k(int* a) { a[blockIdx.xblockDim.x] = 1; }").message,
                HasSubstr("A * is missing"));
    EXPECT_THAT(firstError("int main() { int* d; cudaMalloc((void)&d, 4); }").message,
                HasSubstr("stars are missing"));
    EXPECT_THAT(firstError("#include\nint main() {}").message, HasSubstr("names no header"));
}

TEST(CompileErrors, NameWhatAPageDidToTheLines) {
    EXPECT_THAT(firstError("include <stdio.h>\nint main() {}").message, HasSubstr("# is missing"));
    EXPECT_THAT(firstError("#include <stdio.h>\u2028int main() {}").message, HasSubstr("U+2028"));
    EXPECT_THAT(firstError("int main() { int* d; cudaMalloc((void*)&d, 4); }").message,
                HasSubstr("stars are missing"));
}

TEST(CompileErrors, DoNotBlameAPageForAnOrdinarySlip) {
    EXPECT_THAT(firstError("int main() { int device = 0, host = device }").message,
                HasSubstr("expected ';'"));
    EXPECT_THAT(firstError("__global__ void k(int* a) { }\n a[0] = 1; }").message,
                testing::Not(HasSubstr("fragment")));
}

TEST(CompileErrors, CallBareStatementsAFragment) {
    const Finding host = firstError("int* d;\ncudaMalloc(&d, 4);\n");
    EXPECT_EQ(host.line, 2U);
    EXPECT_THAT(host.message, HasSubstr("fragment"));
    EXPECT_THAT(host.explanation, HasSubstr("int main()"));
    EXPECT_THAT(firstError("int i = threadIdx.x;\nif (i < n) a[i] = 0;").explanation,
                HasSubstr("__global__ void"));
}

TEST(CompileErrors, OfferAKernelThatCompiles) {
    std::string text = "#define TWO 2\nint i = blockIdx.x * blockDim.x + threadIdx.x;\n"
                       "if (i < n) c[i] = TWO * a[i] + sqrtf(b[i]);\n";
    const std::vector<TextEdit> edits = firstError(text).offers.at(0).edits;
    text.insert(edits.at(1).offset, edits.at(1).text).insert(edits.at(0).offset, edits.at(0).text);
    EXPECT_THAT(
        text, HasSubstr("2\n__global__ void kernel(int n, float* c, float* a, float* b) {\nint i"));
    EXPECT_TRUE(compiles(text));
}

TEST(CompileErrors, NameTheEncoding) {
    using namespace std::string_literals;
    EXPECT_THAT(firstError("\xFF\xFEi\0n\0t\0"s).message, HasSubstr("UTF-16"));
    EXPECT_THAT(firstError("i\0n\0t\0 \0"s).message, HasSubstr("UTF-16"));
    EXPECT_THAT(firstError("\177ELF\0\0\0\0\0\0\0\0"s).message, HasSubstr("binary"));
}

TEST(CompileErrors, SayWhenThereIsNothingToRun) {
    EXPECT_EQ(firstError("").message, "The source is empty");
    EXPECT_EQ(firstError("// soon\n").message, "The source is empty");
    EXPECT_EQ(firstError("int f() { return 1; }").message, "The source has no kernel and no main");
}

TEST(CompileErrors, BadOptionsAreBadUsage) {
    const Request good = requestFor("int main() {}");
    Request request = good;
    request.standard = "c++99";
    EXPECT_THAT(firstError(request, Status::BadUsage).message, HasSubstr("c++17 or c++20"));
    request = good;
    request.arch = "sm_7";
    EXPECT_THAT(firstError(request, Status::BadUsage).message, HasSubstr("sm_75"));
    request = good;
    request.defines = {"=4"};
    EXPECT_THAT(firstError(request, Status::BadUsage).message, HasSubstr("NAME=VALUE"));
    EXPECT_THAT(firstError(Request(), Status::BadUsage).message, HasSubstr("No source"));
}

}  // namespace
}  // namespace warplens
