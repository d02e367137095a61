#include "tests/engine/race_oracle.h"

#include "tests/engine/checker.h"

#include <fmt/format.h>

namespace warplens {
namespace {

constexpr int kernelsPerSeed = 200;

/// Kernel n stands on line n + 1.
std::string sourceOf(const std::vector<oracle::Program>& programs) {
    std::string kernels;
    std::string launches;
    for (size_t number = 0; number < programs.size(); ++number) {
        const oracle::Program& program = programs[number];
        kernels += program.source(fmt::format("k{}", number)) + "\n";
        launches +=
            fmt::format("cudaMemset(flags, 0, {}); k{}<<<{}, {}>>>(global, flags);\n",
                        oracle::flagCount * sizeof(int), number, program.blocks, program.threads);
    }
    return fmt::format("{}int main() {{ unsigned char* global; int* flags;\n"
                       "cudaMalloc(&global, {}); cudaMalloc(&flags, {});\n{}}}\n",
                       kernels, oracle::arrayBytes, oracle::flagCount * sizeof(int), launches);
}

class RaceOracle : public testing::TestWithParam<int> {};

TEST_P(RaceOracle, AgreesInEveryOrder) {
    std::mt19937 random(GetParam());
    std::vector<oracle::Program> programs(kernelsPerSeed);
    std::ranges::generate(programs, [&] { return oracle::randomProgram(random); });
    std::vector<bool> verdicts;
    std::ranges::transform(programs, std::back_inserter(verdicts), &oracle::Program::races);
    EXPECT_GT(std::ranges::count(verdicts, true), kernelsPerSeed / 5);
    EXPECT_GT(std::ranges::count(verdicts, false), kernelsPerSeed / 5);

    for (const char* order : {"lockstep", "reverse", "threads", "random"}) {
        const Checked checked =
            checkText(sourceOf(programs), {"--order", order, "--seed", std::to_string(GetParam())});
        ASSERT_EQ(checked.status, "finished")
            << order << checked.err.substr(checked.err.rfind("warplens:"));
        std::vector<bool> found(programs.size());
        for (const Said& said : checked.mistakes) {
            if (said.kind == "data-race") {
                found.at(said.lines[0] - 1) = true;
            }
        }
        for (size_t number = 0; number < programs.size(); ++number) {
            const oracle::Program& program = programs[number];
            EXPECT_EQ(found[number], verdicts[number])
                << order << ", " << program.blocks << " blocks of " << program.threads << ": "
                << program.source("k");
        }
    }
}

INSTANTIATE_TEST_SUITE_P(Seed, RaceOracle, testing::Range(0, 8));

}  // namespace
}  // namespace warplens
