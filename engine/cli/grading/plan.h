// What --each is asked to do, and the single check that it makes of each submission.
#pragma once

#include <optional>
#include <string>
#include <vector>

// NOLINTNEXTLINE(readability-identifier-naming): the library's own name
namespace CLI {
class App;
}  // namespace CLI

namespace warplens {

struct Invocation;

struct GradingPlan {
    bool isWanted = false;
    /// Files, or folders of sources.
    std::vector<std::string> submissions;
    std::string harness;
    std::string expectedOutput;
    std::string csvPath;
    std::string reportFolder;
    unsigned jobs = 0;
    /// Set in the process that checks this one submission.
    std::optional<size_t> only;
};

void describeGradingOptions(CLI::App& app, GradingPlan& plan);

/// For a parsed command line: its files become submissions. Throws CLI::ValidationError.
void settleGrading(Invocation& invocation);

/// The check of the submission `only`, which writes its JSON report to a Child's message pipe.
Invocation submissionCheck(Invocation invocation);

/// A name of the submission's own, for its files: "subs_alice_main.cu".
std::string fileNameOf(const GradingPlan& plan, size_t submission);

}  // namespace warplens
