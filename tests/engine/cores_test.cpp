// A long launch gives the same results and findings on one core as on all.
#include "tests/engine/checker.h"

#include <fmt/format.h>
#include <sched.h>

namespace warplens {
namespace {

struct Ending {
    std::string name;
    std::string code;
    /// Empty for none.
    std::string kind;
};

Checked checkOnOneCore(const std::vector<std::string>& arguments) {
    cpu_set_t all;
    cpu_set_t one;
    sched_getaffinity(0, sizeof all, &all);
    CPU_ZERO(&one);
    CPU_SET(sched_getcpu(), &one);
    sched_setaffinity(0, sizeof one, &one);
    Checked checked = check(arguments);
    sched_setaffinity(0, sizeof all, &all);
    return checked;
}

class Cores : public testing::TestWithParam<Ending> {};

TEST_P(Cores, ChangeNothing) {
    const Scratch scratch;
    const std::string path = scratch.write("long.cu", fmt::format(R"(
__global__ void work(unsigned* out, uint2* pairs) {{
    __shared__ unsigned tile[64];
    const int t = threadIdx.x, b = blockIdx.x, i = b * 64 + t;
    unsigned v = i;
    for (int round = 0; round < 4000; ++round) v = v * 1664525 + (v >> 7) + round;
    tile[t] = v;
    __syncthreads();
    v += tile[63 - t];
    {}
}}
int main() {{
    static unsigned result[12800];
    unsigned* out;
    uint2* pairs;
    cudaMalloc(&out, sizeof result);
    cudaMalloc(&pairs, 2 * sizeof result);
    cudaMemset(out, 1, sizeof result);
    work<<<200, 64>>>(out, pairs);
    cudaMemcpy(result, out, sizeof result, cudaMemcpyDeviceToHost);
    unsigned digest = 0;
    for (unsigned value : result) digest = digest * 31 + value;
    printf("%u\n", digest);
    cudaDeviceReset();
}})",
                                                                  GetParam().code));
    const Checked alone = checkOnOneCore({path});
    const Checked together = check({path});
    EXPECT_EQ(together.out, alone.out);
    EXPECT_EQ(together.err, alone.err);
    const Checked drawn = check({path, "--save", scratch.path / "run.wlrun"});
    EXPECT_EQ(drawn.out, alone.out);
    EXPECT_EQ(drawn.err, alone.err);
    EXPECT_EQ(together.status, "finished");
    EXPECT_EQ(together.mistakes.empty() ? "" : together.mistakes[0].kind, GetParam().kind);
}

INSTANTIATE_TEST_SUITE_P(
    Endings, Cores,
    testing::Values(
        Ending{"updates",
               "out[i] += v; __syncthreads(); v = out[i ^ 1]; __syncthreads(); out[i] ^= v;"},
        Ending{"structs",
               "pairs[i] = {v, 2}; const uint2 p = pairs[i]; ((char*)out)[4 * i] = p.x;"},
        Ending{"prints", "out[i] = v; if (i % 5000 == 4999) printf(\"%u\\n\", v);"},
        Ending{"atomics", "out[i] = v; if (b > 100) atomicAdd(&tile[0], 0);", "data-race"},
        Ending{"storesCollide", "out[b == 150 ? i - 64 : i] = v;", "data-race"},
        Ending{"readsNeighbour", "out[i] = v + (b > 120 ? out[i - 64] : 0);", "data-race"},
        Ending{"readsUnset", "out[i] = b == 170 ? pairs[i].x : v; pairs[i].y = 1;",
               "uninitialized-read"},
        Ending{"overruns", "out[i + (b == 199)] = v;", "out-of-bounds"}),
    [](const auto& test) { return test.param.name; });

}  // namespace
}  // namespace warplens
