#include "engine/cli/grading/grade.h"

#include "engine/checks/naming.h"
#include "engine/cli/terminal_text.h"

#include <llvm/ADT/StringRef.h>
#include <llvm/Support/JSON.h>

#include <fmt/ranges.h>

#include <set>

namespace warplens {
namespace {

using Json = nlohmann::ordered_json;
using llvm::StringRef;

/// Spaces at the ends of lines, and empty lines at the end, do not count.
std::optional<std::string> differenceOf(StringRef output, StringRef expected) {
    output = output.rtrim();
    expected.consume_front("\xef\xbb\xbf");
    expected = expected.rtrim();
    const auto shown = [](StringRef rest) {
        constexpr size_t longest = 80;
        return rest.empty() ? "the end"
                            : '"' + rest.split('\n').first.rtrim().take_front(longest).str() + '"';
    };
    for (size_t line = 1; !output.empty() || !expected.empty(); ++line) {
        const auto [given, restGiven] = output.split('\n');
        const auto [wanted, restWanted] = expected.split('\n');
        if (given.rtrim() != wanted.rtrim() || output.empty() != expected.empty()) {
            return output.empty() ? fmt::format("The output has no line {}; expected {}", line,
                                                shown(expected))
                                  : fmt::format("Line {} of the output is {}; expected {}", line,
                                                shown(output), shown(expected));
        }
        output = restGiven;
        expected = restWanted;
    }
    return std::nullopt;
}

std::vector<Json> findingsOf(const Json& report, std::string_view severity) {
    std::vector<Json> found;
    if (report.is_object()) {
        std::ranges::copy_if(
            report.at("findings"), std::back_inserter(found),
            [&](const Json& finding) { return finding.at("severity") == severity; });
    }
    return found;
}

std::string textOf(const Json& finding) {
    const std::string message = finding.at("message");
    const uint32_t line = finding.at("line");
    return line == 0
               ? message
               : fmt::format("{}:{}: {}", finding.at("file").get<std::string>(), line, message);
}

/// A spreadsheet would take some texts for formulas.
std::string cell(const std::string& text) {
    const std::string plain =
        printable(llvm::json::isUTF8(text) ? text : llvm::json::fixUTF8(text));
    std::string quoted = StringRef(plain).ltrim().find_first_of("=+-@") == 0 ? "\"'" : "\"";
    for (const char letter : plain) {
        quoted.append(letter == '"' ? 2 : 1, letter);
    }
    return quoted + '"';
}

}  // namespace

void judge(Grade& grade, std::string_view report, std::string_view output,
           const std::optional<std::string>& expectedOutput) {
    const auto give = [&](std::string_view verdict, std::string detail) {
        grade.verdict = verdict;
        grade.detail = std::move(detail);
    };
    if (!Json::accept(report)) {
        give("incomplete", "Its check ended abruptly.");
        return;
    }
    grade.report = Json::parse(report);
    const std::string status = grade.report.at("status");
    const int exitCode = grade.report.at("exit_code");
    if (const std::vector<Json> errors = findingsOf(grade.report, "error"); !errors.empty()) {
        const char* refusal = status == "compile-error" ? "compile-error" : "unusable";
        give(status == "compile-error" || status == "bad-usage" ? refusal : "errors",
             textOf(errors.front()));
    } else if (status != "finished") {
        give("incomplete", grade.report.at("reason"));
    } else if (const auto difference =
                   expectedOutput ? differenceOf(output, *expectedOutput) : std::nullopt) {
        give("wrong-output", *difference);
    } else if (exitCode != 0) {
        give("failed", fmt::format("The program's exit code was {}", exitCode));
    } else {
        const std::vector<Json> warnings = findingsOf(grade.report, "warning");
        give(passed, warnings.empty() ? "" : textOf(warnings.front()));
    }
}

std::string csvSummary(std::span<const Grade> grades) {
    std::string text = "submission,verdict,errors,warnings,kinds,seconds,detail\r\n";
    for (const Grade& grade : grades) {
        const std::vector<Json> errors = findingsOf(grade.report, "error");
        const std::vector<Json> warnings = findingsOf(grade.report, "warning");
        std::set<std::string> kinds;
        for (const auto* findings : {&errors, &warnings}) {
            for (const Json& finding : *findings) {
                kinds.insert(finding.at("kind"));
            }
        }
        text += fmt::format("{},{},{},{},{},{:.2f},{}\r\n", cell(grade.submission), grade.verdict,
                            errors.size(), warnings.size(),
                            cell(fmt::format("{}", fmt::join(kinds, " "))), grade.seconds,
                            cell(grade.detail));
    }
    return text;
}

std::string jsonSummary(std::span<const Grade> grades) {
    Json list = Json::array();
    for (const Grade& grade : grades) {
        list.push_back({{"submission", grade.submission},
                        {"verdict", grade.verdict},
                        {"detail", grade.detail},
                        {"seconds", grade.seconds},
                        {"report", grade.report}});
    }
    const Json summary{{"format", 1}, {"submissions", list}};
    return summary.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

std::string tally(std::span<const Grade> grades) {
    std::map<std::string_view, size_t> counts;
    for (const Grade& grade : grades) {
        ++counts[grade.verdict];
    }
    std::string text =
        fmt::format("{}: {} passed", counted(grades.size(), "submission"), counts[passed]);
    counts.erase(passed);
    for (const auto& [verdict, count] : counts) {
        text += fmt::format(", {} {}", count, verdict);
    }
    return text;
}

}  // namespace warplens
