// Compares what the programs in recorded/ print with what they printed on a GPU. docs/building.md
// says how that is recorded.
#include "tests/engine/checker.h"

#include <cmath>
#include <sstream>

namespace warplens {
namespace {

std::vector<std::string> split(const std::string& text, char separator) {
    std::vector<std::string> parts;
    std::istringstream stream(text);
    for (std::string part; std::getline(stream, part, separator);) {
        if (!part.empty()) {
            parts.push_back(part);
        }
    }
    return parts;
}

std::vector<double> numbersIn(const std::string& text) {
    std::vector<double> numbers;
    for (const std::string& word : split(text, ' ')) {
        numbers.push_back(std::strtod(word.c_str(), nullptr));
    }
    return numbers;
}

/// Each is an expression, the distances allowed, and the results.
void expectNear(const std::vector<std::string>& ours, const std::vector<std::string>& recorded) {
    const std::vector<double> allowed = numbersIn(ours.at(1));
    const std::vector<double> results = numbersIn(ours.at(2));
    const std::vector<double> wanted = numbersIn(recorded.at(2));
    ASSERT_EQ(results.size(), wanted.size());
    for (size_t set = 0; set < wanted.size(); ++set) {
        // The distances and the results are printed rounded.
        const double distance = 1.1 * (allowed.at(0) * std::abs(wanted[set]) + allowed.at(1));
        EXPECT_TRUE(std::isnan(wanted[set])
                        ? std::isnan(results[set])
                        : results[set] == wanted[set] ||
                              (std::isfinite(wanted[set]) &&
                               std::abs(results[set] - wanted[set]) <= distance))
            << ours[0] << " gives " << results[set] << " for sample " << set << ", and a GPU "
            << wanted[set];
    }
}

class Recorded : public testing::TestWithParam<std::string> {};

TEST_P(Recorded, AgreesWithAGpu) {
    const std::string stem = WARPLENS_RECORDED "/" + GetParam();
    const Checked checked = check({stem + ".cu", "--timeout", "600"});
    ASSERT_EQ(checked.status, "finished") << checked.err;
    const std::vector<std::string> ours = split(checked.out, '\n');
    const std::vector<std::string> recorded = split(readFile(stem + ".tsv"), '\n');
    ASSERT_EQ(ours.size(), recorded.size());
    ASSERT_FALSE(ours.empty());
    for (size_t row = 0; row < ours.size(); ++row) {
        if (const std::vector<std::string> columns = split(ours[row], '\t'); columns.size() == 3) {
            expectNear(columns, split(recorded[row], '\t'));
        } else {
            EXPECT_EQ(ours[row], recorded[row]);
        }
    }
}

INSTANTIATE_TEST_SUITE_P(Programs, Recorded, testing::Values("intrinsics", "runtime"),
                         [](const auto& test) { return test.param; });

}  // namespace
}  // namespace warplens
