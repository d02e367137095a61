// What warplens lacks is refused by name and line, and only when the program reaches it.
#include "tests/engine/checker.h"

#include <fmt/format.h>

namespace warplens {
namespace {

struct Lack {
    const char* name;
    const char* declarations;
    const char* onDevice;
    const char* onHost;
    const char* phrase;
};

class Refusals : public testing::TestWithParam<Lack> {};

TEST_P(Refusals, ComeOnlyWhenReached) {
    const Lack& lack = GetParam();
    const std::string source = fmt::format(
        "{}\n__global__ void k(float* p, bool goes) {{ if (goes) {{ {} }} }}\n"
        "int main(int count, char**) {{ float* p; cudaMalloc(&p, 1024); if (count > 1) {{ {} }}\n"
        "k<<<1, 32>>>(p, count > 1); cudaFree(p); }}",
        lack.declarations, lack.onDevice, lack.onHost);
    const Checked unreached = checkText(source);
    EXPECT_EQ(unreached.exitStatus, 0) << unreached.err;
    const Checked checked = checkText(source, {"--", "go"});
    EXPECT_EQ(checked.exitStatus, 3);
    EXPECT_EQ(checked.status, "unsupported");
    EXPECT_THAT(checked.err, testing::HasSubstr(lack.phrase));
}

INSTANTIATE_TEST_SUITE_P(
    , Refusals,
    testing::Values(
        Lack{"capture", "", "", "cudaStreamBeginCapture(0, cudaStreamCaptureModeGlobal);",
             "Line 3 calls cudaStreamBeginCapture"},
        Lack{"textureObject", "", "", "cudaCreateTextureObject(0, 0, 0, 0);",
             "Line 3 calls cudaCreateTextureObject"},
        Lack{"textureFetch", "", "*p = tex1Dfetch<float>(1, 0);", "",
             "Line 2 uses inline PTX (tex."},
        Lack{"wmma", "#include <mma.h>",
             "using namespace nvcuda::wmma; fragment<accumulator, 16, 16, 16, float> f; "
             "load_matrix_sync(f, p, 16, mem_row_major);",
             "", "Line 2 uses the instruction wmma."},
        Lack{"deviceLaunch", "namespace n { template <int> __global__ void child(float*) {} }",
             "n::child<2><<<1, 1>>>(p);", "", "Line 2 uses a launch from device code"},
        Lack{"library", "#include <curand.h>", "", "curandCreateGenerator(0, CURAND_RNG_TEST);",
             "Line 3 calls curandCreateGenerator"},
        Lack{"modifier", "", R"(asm("add.odd.f32 %0, 1.0, 2.0;" : "=f"(*p));)", "",
             "Line 2 uses inline PTX (add.odd.f32)"},
        Lack{"carry", "", R"(int a = 1; asm volatile("add.cc.u32 %0, %0, 1;" : "+r"(a));)", "",
             "a carry from one statement to the next"}),
    [](const auto& named) { return named.param.name; });

}  // namespace
}  // namespace warplens
