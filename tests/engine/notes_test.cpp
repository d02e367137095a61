// Notes on speed and on slips: each kernel that gets one has a twin that gets none.
#include "tests/engine/checker.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace warplens {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

struct Twins {
    std::string name;
    std::string kind;
    std::string says;
    std::string block;
    std::string slow;
    std::string fast;
};

Checked checkBody(const std::string& block, const std::string& body) {
    return checkText(fmt::format(R"(struct Body {{ float x, y, z, mass, charge; }};
__global__ void k(const float* in, float* out, const int* counts) {{
    const int t = threadIdx.x, y = threadIdx.y;
    {}
}}
int main() {{
    float *in, *out;
    int* counts;
    cudaMallocManaged(&in, 65536 * sizeof(float));
    cudaMallocManaged(&out, 65536 * sizeof(float));
    cudaMallocManaged(&counts, 1024 * sizeof(int));
    for (int i = 0; i < 65536; ++i) in[i] = out[i] = i * 37 % 11 - 5;
    for (int i = 0; i < 1024; ++i) counts[i] = i * 7 % 23;
    k<<<1, dim3({})>>>(in, out, counts);
    cudaDeviceReset();
}})",
                                 body, block));
}

std::vector<std::string> kindsOf(const Checked& checked) {
    const auto report = nlohmann::json::parse(checked.json);
    std::vector<std::string> kinds;
    for (const auto& finding : report.at("findings")) {
        kinds.push_back(finding.at("kind"));
    }
    return kinds;
}

std::string reduction(const std::string& loop, const std::string& step) {
    return fmt::format("__shared__ float s[256]; s[t] = in[t];\n"
                       "for ({}) {{ __syncthreads(); {} }}\n"
                       "if (t == 0) out[0] = s[0];",
                       loop, step);
}

std::string transposition(int rowLength) {
    return fmt::format("__shared__ float tile[32][{}]; tile[y][t] = in[y * 32 + t];\n"
                       "__syncthreads(); out[y * 32 + t] = tile[t][y];",
                       rowLength);
}

std::string twoWays(const std::string& condition) {
    return fmt::format("float v = in[t];\n"
                       "if ({}) for (int i = 0; i < 9; ++i) v = v * v + in[i] / 3;\n"
                       "else for (int i = 0; i < 9; ++i) v = v / 2 - in[i] * 3;\n"
                       "out[t] = v;",
                       condition);
}

std::vector<Twins> allTwins() {
    const std::string halving =
        reduction("int d = 128; d > 0; d /= 2", "if (t < d) s[t] += s[t + d];");
    return {
        {"stride", "uncoalesced", "read of in takes 32 sectors where 4 would do", "64",
         "out[t] = in[t * 16];", "out[t] = in[t + 1];"},
        {"chunks", "uncoalesced", "grows by 8 elements", "64",
         "for (int i = 0; i < 8; ++i) out[t * 8 + i] = 1;",
         "for (int i = 0; i < 8; ++i) out[i * 64 + t] = in[i];"},
        {"columns", "uncoalesced", "threadIdx.x walks down a column", "16, 16",
         "out[t * 100 + y] = 1;", "out[y * 101 + t] = in[y * 200] * in[t];"},
        {"structs", "uncoalesced", "sectors", "64", "out[t] = ((const Body*)in)[t].mass;",
         "float4 v = ((const float4*)in)[t]; ((float4*)out)[t] = v;"},
        {"pixels", "uncoalesced", "12 sectors where 4", "64", "out[t] = in[3 * t];",
         "out[t] = in[3 * t] + in[3 * t + 1] + in[3 * t + 2];"},
        {"smallTile", "bank-conflict", "8 passes", "16, 16",
         "__shared__ float s[16][16]; s[t][y] = 1;", "__shared__ float s[16][17]; s[t][y] = 1;"},
        {"semicolon", "suspicious-code", "A semicolon ends this if", "64",
         "if (t < 9);\nout[t] = 1;", "if (t < 9)\nout[t] = 1;"},
        {"comma", "suspicious-code", "dim3 block(a, b)", "64", "dim3 d = (8, 8); out[t] = d.y;",
         "dim3 d(8, 8); out[t] = d.y;"},
        {"format", "suspicious-code", "the argument has type 'float'", "1",
         "printf(\"%d\", in[t]);", "printf(\"%f %d\", in[t], threadIdx.x);"},
        {"tile", "bank-conflict", "Declare the rows with 33 elements", "32, 32", transposition(32),
         transposition(33)},
        {"steps", "bank-conflict", "passes where 1 would do", "256",
         reduction("int d = 1; d < 256; d *= 2",
                   "int i = 2 * d * t; if (i < 256) s[i] += s[i + d];"),
         halving},
        {"doubles", "bank-conflict", "4 passes where 2 would do", "32",
         "__shared__ double s[64]; s[2 * t] = 1; out[t] = 1;",
         "__shared__ double s[64]; s[t] = 1; __syncthreads(); out[t] = s[t] + s[0];"},
        {"modulo", "divergence", "threads 0, 2, 4, … of block 0", "256",
         reduction("int d = 1; d < 256; d *= 2", "if (t % (2 * d) == 0) s[t] += s[t + d];"),
         halving},
        {"parity", "divergence", "runs both in turn", "64", twoWays("t % 2 == 0"),
         twoWays("t / 32 % 2 == 0")},
        {"halves", "divergence", "16 of its threads wait while 16 work", "64",
         twoWays("t % 32 < 16"), "if (in[t] > 0) out[t] = in[t]; else out[t] = 0;"},
        {"rounds", "divergence", "leave this loop at different times", "64",
         "for (int i = 0; i < counts[t]; ++i) out[t] += 1;",
         "for (int i = t; i < 1000; i += 64) if (i % 8 != 0) out[i] += in[i];"},
    };
}

class Notes : public testing::TestWithParam<Twins> {};

TEST_P(Notes, TellSlowFromFast) {
    const Twins& twins = GetParam();
    const Checked slow = checkBody(twins.block, twins.slow);
    EXPECT_THAT(kindsOf(slow), ElementsAre(twins.kind)) << slow.err;
    EXPECT_THAT(slow.json, HasSubstr(twins.says));
    EXPECT_EQ(slow.exitStatus, 0);
    const Checked fast = checkBody(twins.block, twins.fast);
    EXPECT_THAT(kindsOf(fast), IsEmpty()) << fast.err;
}

INSTANTIATE_TEST_SUITE_P(Speed, Notes, testing::ValuesIn(allTwins()),
                         [](const auto& test) { return test.param.name; });

TEST(SpeedNotes, WaitUntilTheLaunchIsRight) {
    EXPECT_THAT(kindsOf(checkBody("64", "out[t / 2 * 16] = t;")), ElementsAre("data-race"));
}

}  // namespace
}  // namespace warplens
