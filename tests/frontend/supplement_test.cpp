#include "tests/frontend/compiled.h"

namespace warplens {
namespace {

using testing::HasSubstr;

TEST(Supplements, NoneForWhatNvccAccepts) {
    for (const std::string body : {
             "size_t n = 3; int narrow[] = {n};",
             "register int i = 0;",
             "char* text = \"literal\";",
             "return min(1, 2) + max(1u, 2) + max(1.f, 2.0) + isnan(1.f);",
             "\n#pragma unroll\nint i;",
         }) {
        const std::string text = "int main() {" + body + "}";
        EXPECT_TRUE(compiles(text));
        EXPECT_EQ(Compiled(text).said(), "");
    }
}

TEST(Supplements, AddMissingIncludes) {
    const std::string text =
        "int main() {\n printf(\"a\");\n std::vector<uint8_t> v;\n cout << 1;\n}";
    EXPECT_TRUE(compiles(text));
    const std::string said = Compiled(text).said();
    EXPECT_THAT(said, HasSubstr("#include <cstdio> is added (line 2)"));
    EXPECT_THAT(said, HasSubstr("#include <vector> is added (line 3)"));
    EXPECT_THAT(said, HasSubstr("cout is read as std::cout (line 4)"));
}

TEST(Supplements, GiveWindowsTypesTheirWindowsSizes) {
    EXPECT_TRUE(compiles("static_assert(sizeof(WORD) == 2 && sizeof(DWORD) == 4 && TRUE);\n"
                         "int main() { unsigned __int64 wide; static_assert(sizeof wide == 8); }"));
}

TEST(Supplements, StandInForMissingHeadersInAnySpelling) {
    const std::string text =
        "#include \"StdAfx.h\"\n#include <Windows.h>\n#include <conio.h>\n"
        "#include \"../common/book.h\"\n"
        "int main() { LARGE_INTEGER t; QueryPerformanceCounter(&t); _getch(); }";
    EXPECT_TRUE(compiles(text));
    EXPECT_THAT(Compiled(text).said(), HasSubstr("missing header Windows.h (line 2)"));
}

TEST(Supplements, DefineCheckMacros) {
    const Compiled host("int main() { gpuErrchk(cudaFree(0)); cudaCheckErrors(\"free\"); }",
                        Side::Host);
    EXPECT_THAT(host.ir(), HasSubstr("@cudaFree"));
    EXPECT_THAT(host.ir(), HasSubstr("@cudaGetLastError"));
}

TEST(Supplements, BringBackWhatTheToolkitRemoved) {
    EXPECT_TRUE(compiles("int main() {\n"
                         "  cudaThreadSynchronize();\n"
                         "  cudaMemPrefetchAsync(nullptr, 4, cudaCpuDeviceId);\n"
                         "  struct cudaDeviceProp p;\n"
                         "  cudaGetDeviceProperties(&p, 0);\n"
                         "  int clockRate = p.clockRate;\n"
                         "}"));
}

TEST(Supplements, LetTheUsersDefinitionsWin) {
    EXPECT_TRUE(compiles("#include <windows.h>\n"
                         "typedef unsigned long DWORD;\n"
                         "int size, vector, CHECK;\n"
                         "static_assert(sizeof(DWORD) == 8 && sizeof(UINT) == 4);\n"
                         "int main() { return size + vector + CHECK; }"));
}

TEST(Supplements, DoNotHideAFunctionThatIsDefinedTooLate) {
    const Compiled compiled(
        "int main() { checkCuda(cudaFree(0)); }\nvoid checkCuda(cudaError_t) {}");
    EXPECT_THAT(compiled.said(), HasSubstr("undeclared identifier 'checkCuda'"));
}

TEST(Supplements, DoNotMistakeAnUndeclaredVariableForAMissingHeader) {
    for (const std::string name : {"array", "half", "map"}) {
        const Compiled compiled("__global__ void k(int* a) { a[0] = " + name + " + 1; }");
        EXPECT_THAT(compiled.said(), HasSubstr("undeclared identifier '" + name + "'"));
    }
}

TEST(Supplements, ServeAnIncludeFurtherDown) {
    EXPECT_TRUE(compiles("int n;\n#include <iostream>\nint main() { cout << n; }"));
}

TEST(Supplements, MakeRoomForAnOwnAtomicAdd) {
    const Compiled device(
        "__device__ double atomicAdd(double* a, double v) { return 1234.5; }\n"
        "__global__ void k(double* d, int* i) { atomicAdd(d, 1.0); atomicAdd(i, 1); }");
    EXPECT_THAT(device.ir(), HasSubstr("1.234500e+03"));
    EXPECT_THAT(device.ir(), HasSubstr("atomicrmw add"));
}

}  // namespace
}  // namespace warplens
