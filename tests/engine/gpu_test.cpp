// What can be said of the GPU's path with no GPU, and the rest where there is one.
#include "tests/engine/checker.h"

#include <nlohmann/json.hpp>

namespace warplens {
namespace {

using testing::HasSubstr;

const char* const lostUpdates = "__global__ void count(int* total) { *total += 1; }";

TEST(Gpu, SaysWhyThereIsNone) {
    if (hasGpu()) {
        GTEST_SKIP() << "there is one";
    }
    const Checked checked = checkText(lostUpdates, {"--device", "gpu"});
    EXPECT_EQ(checked.exitStatus, 3);
    EXPECT_EQ(checked.status, "unsupported");
    EXPECT_THAT(checked.err, HasSubstr("NVIDIA"));
}

TEST(Gpu, ShowsLostUpdatesWhenUnchecked) {
    if (!hasGpu()) {
        GTEST_SKIP() << "no GPU";
    }
    const Checked checked =
        checkText(lostUpdates, {"--grid", "64", "--block", "32", "--repeat", "5"});
    const auto trial = nlohmann::json::parse(checked.json).at("trial");
    ASSERT_EQ(trial.at("builds").size(), 2U);
    EXPECT_EQ(trial.at("builds").at(0).at("runs"), 5);
    EXPECT_EQ(trial.at("builds").at(0).at("outcomes").at(0).at("differing_elements"), 1);
    EXPECT_EQ(trial.at("sweep").size(), 6U);
}

TEST(Gpu, SurvivesAKernelThatNeverEnds) {
    if (!hasGpu()) {
        GTEST_SKIP() << "no GPU";
    }
    const Checked checked =
        checkText("__device__ int flag;\n"
                  "__global__ void wait() { while (atomicAdd(&flag, 0) == 0) {} }\n"
                  "int main() { wait<<<2, 64>>>(); }",
                  {"--device", "gpu", "--timeout", "2"});
    EXPECT_EQ(checked.status, "stopped");
    ASSERT_EQ(checked.mistakes.size(), 1U);
    EXPECT_EQ(checked.mistakes[0].kind, "hang");
    EXPECT_EQ(checked.mistakes[0].lines[0], 2);
}

TEST(SavedRuns, HoldTheSourceAndTheFindings) {
    const Scratch scratch;
    EXPECT_EQ(checkText(lostUpdates, {"--save", scratch.path / "run"}).exitStatus, 1);
    const std::string saved = readFile(scratch.path / "run");
    EXPECT_EQ(saved.substr(4, 4), "WLRN");
    EXPECT_THAT(saved, HasSubstr(lostUpdates));
    EXPECT_THAT(saved, HasSubstr("Two threads update total[0]"));
}

}  // namespace
}  // namespace warplens
