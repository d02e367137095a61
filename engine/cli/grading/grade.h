// The verdict on one submission, and the summary of a class.
#pragma once

#include <nlohmann/json.hpp>

#include <optional>
#include <span>
#include <string>

namespace warplens {

inline constexpr std::string_view passed = "passed";

struct Grade {
    std::string submission;
    /// docs/grading.md lists them.
    std::string_view verdict = "not-checked";
    /// The first reason for it.
    std::string detail;
    double seconds = 0;
    /// As --json writes it for one program; null where the check did not end.
    nlohmann::ordered_json report;
};

/// Fills in all but the name and the time, from a check's JSON report and the program's stdout.
void judge(Grade& grade, std::string_view report, std::string_view output,
           const std::optional<std::string>& expectedOutput);

std::string csvSummary(std::span<const Grade> grades);
std::string jsonSummary(std::span<const Grade> grades);
/// "3 submissions: 2 passed, 1 errors".
std::string tally(std::span<const Grade> grades);

}  // namespace warplens
