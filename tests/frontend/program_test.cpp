#include "tests/frontend/compiled.h"

#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/Module.h>

namespace warplens {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

constexpr const char* kernels = "template <int N> __global__ void fill(int* a) { *a = N; }\n"
                                "namespace maths {\n"
                                "__global__ void scale(float* a) {\n"
                                "}\n"
                                "}\n"
                                "__global__ void clear(int* a) {}\n";

Request withKernel(const std::string& name) {
    Request request = requestFor(kernels);
    request.kernel = name;
    return request;
}

TEST(Program, OutlinesItsKernels) {
    const Compiled compiled(kernels);
    const Outline& outline = *compiled.translation.outline;
    EXPECT_FALSE(outline.hasMain);
    ASSERT_EQ(outline.kernels.size(), 3U);
    EXPECT_EQ(outline.kernels[0].name, "fill");
    EXPECT_TRUE(outline.kernels[0].needsTemplateArguments);
    EXPECT_EQ(outline.kernels[1].name, "maths::scale");
    EXPECT_EQ(outline.kernels[1].line, 3U);
    EXPECT_EQ(outline.kernels[1].lastLine, 4U);
    EXPECT_EQ(compiled.translation.loneSymbol, "_ZN5maths5scaleEPf");
}

TEST(Program, RunsMainWhereItHasOne) {
    const std::string text = std::string(kernels) + "int main() { fill<8><<<1, 1>>>(nullptr); }";
    const Compiled device(text);
    EXPECT_TRUE(device.translation.outline->hasMain);
    EXPECT_EQ(device.translation.outline->kernels.at(0).name, "fill<8>");
    EXPECT_EQ(device.translation.loneSymbol, "");
    const std::string host = Compiled(text, Side::Host).ir();
    EXPECT_THAT(host, HasSubstr("@__cudaRegisterFunction"));
    EXPECT_THAT(host, HasSubstr("@__cudaPushCallConfiguration"));
    EXPECT_THAT(host, HasSubstr("@cudaLaunchKernel"));
}

TEST(Program, GivesTheNamedKernel) {
    for (const auto& [name, symbol] : {std::pair("clear", "_Z5clearPi"),
                                       {"scale", "_ZN5maths5scaleEPf"},
                                       {"fill<4 * 4>", "_Z4fillILi16EEvPi"}}) {
        const Compiled compiled(withKernel(name));
        ASSERT_EQ(compiled.translation.loneSymbol, symbol);
        EXPECT_FALSE(compiled.module->getFunction(symbol)->isDeclaration());
    }
}

TEST(Program, KeepsItsOutlineForAWrongKernelName) {
    for (const auto& [name, message] : {std::pair("sum", "has fill<...>, maths::scale, clear"),

                                        {"fill<float>", "do not fit"}}) {
        const Compiled compiled(withKernel(name));
        EXPECT_EQ(compiled.translation.status, Status::BadUsage);
        EXPECT_THAT(compiled.said(), HasSubstr(message));
        EXPECT_EQ(compiled.translation.outline->kernels.size(), 3U);
    }
}

TEST(Program, TakesItsOptions) {
    const Scratch folder;
    folder.write("sizes.h", "#define WIDTH 3\n");
    Request request =
        requestFor("#include <sizes.h>\n"
                   "static_assert(WIDTH * HEIGHT == 12 && __cplusplus > 202000);\n"
                   "#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ != 900\n#error\n#endif\n"
                   "int main() {}");
    request.includeDirs = {folder.path};
    request.defines = {"HEIGHT=4"};
    request.standard = "c++20";
    request.arch = "sm_90";
    EXPECT_TRUE(compiles(request));
    folder.write("sizes.h", "#define WIDTH 5\n");
    EXPECT_FALSE(compiles(request));
}

TEST(Program, NamesItsFilesAsTheyWereGiven) {
    const std::string here = std::filesystem::current_path() / "a.cu";
    for (const std::string& path : {here, std::string("./a.cu"), std::string("-no/such/../a b")}) {
        Request request = requestFor("__global__ void k() {}\nint main() {}");
        request.sources.front().path = path;
        const Compiled device(request);
        const Compiled host(request, Side::Host);
        EXPECT_THAT(device.translation.userFiles, ElementsAre(path));
        EXPECT_EQ(device.module->getFunction("_Z1kv")->getSubprogram()->getFilename(), path);
        EXPECT_EQ(host.module->getFunction("main")->getSubprogram()->getFilename(), path);
    }
}

TEST(Program, CountsLocalHeadersAmongTheUsersFiles) {
    const Scratch folder;
    folder.write("parts/kernel.cuh", "#include <stdint.h>\n__global__ void k() {}\n");
    Request request = requestFor("#include <stdio.h>\n#include \"parts/kernel.cuh\"\n");
    request.sources.front().path = folder.path / "test.cu";
    const Compiled device(request);
    const std::string header =
        device.module->getFunction("_Z1kv")->getSubprogram()->getFilename().str();
    EXPECT_THAT(device.translation.userFiles, ElementsAre(request.sources.front().path, header));
}

TEST(Program, MarksManagedVariables) {
    for (const Side side : {Side::Device, Side::Host}) {
        const Compiled compiled("__managed__ int both = 3; __device__ int plain;\n"
                                "__global__ void k() { both = plain; }\n"
                                "int main() { return both; }",
                                side);
        EXPECT_TRUE(compiled.module->getNamedGlobal("both")->hasAttribute(managedAttribute));
        EXPECT_FALSE(compiled.module->getNamedGlobal("plain")->hasAttribute(managedAttribute));
    }
}

TEST(Program, LinksSeveralSources) {
    const std::string common = "static __global__ void k() {}\n"
                               "template <int N> __global__ void t() {}\n";
    const std::string launches = "() { k<<<1, 1>>>(); t<1><<<1, 1>>>(); }";
    Request request = requestFor(common + "void first" + launches);
    request.sources.push_back({{}, "second.cu", common + "void second" + launches});
    request.sources.push_back({{}, "main.cpp", "void first(); int main() { first(); }"});
    const Compiled device(request);
    const Compiled host(request, Side::Host);
    ASSERT_TRUE(device.module && host.module) << device.said() << host.said();
    EXPECT_TRUE(device.translation.outline->hasMain);
    for (const std::string symbol : {"_ZL1kv", "_ZL1kv.1"}) {
        EXPECT_NE(device.module->getFunction(symbol), nullptr);
        EXPECT_THAT(host.ir(), HasSubstr("c\"" + symbol + "\\00\""));
    }
}

TEST(Program, ReportsADefinitionInTwoSources) {
    Request request = requestFor("int main() {}");
    request.sources.push_back({{}, "second.cu", "int main() {}"});
    EXPECT_THAT(Compiled(request, Side::Host).said(),
                HasSubstr("'main' is defined in more than one"));
}

}  // namespace
}  // namespace warplens
