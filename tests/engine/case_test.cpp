// Runs every program under tests/cases. docs/building.md describes the comments in them.
#include "tests/engine/checker.h"

#include <regex>
#include <sstream>

namespace warplens {
namespace {

namespace fs = std::filesystem;

struct Case {
    explicit Case(const fs::path& path) : arguments{path} {
        const std::regex directive("// (expect|says|never says|options): (.*?)\\s*(?=//|$)");
        std::istringstream source(readFile(path));
        int number = 1;
        for (std::string line; std::getline(source, line); ++number) {
            for (std::sregex_iterator match(line.begin(), line.end(), directive), end; match != end;
                 ++match) {
                read((*match)[1], (*match)[2], number);
            }
        }
    }

    void read(const std::string& directive, const std::string& text, int line) {
        std::istringstream words(text);
        if (directive == "expect") {
            Said& said = expected.emplace_back(Said{{}, "error", {line}});
            words >> said.kind >> said.severity;
        } else if (directive == "options") {
            arguments.insert(arguments.end(), std::istream_iterator<std::string>(words), {});
        } else {
            (directive == "says" ? phrases : wrongPhrases).push_back(text);
        }
    }

    [[nodiscard]] Checked run(std::vector<std::string> options) const {
        options.insert(options.end(), arguments.begin(), arguments.end());
        return check(options);
    }

    std::vector<std::string> arguments;
    std::vector<Said> expected;
    std::vector<std::string> phrases;
    std::vector<std::string> wrongPhrases;
};

bool meets(const Said& said, const Said& wanted) {
    return said.kind == wanted.kind && said.severity == wanted.severity &&
           std::ranges::count(said.lines, wanted.lines[0]) != 0;
}

std::vector<std::string> allCases() {
    std::vector<std::string> names;
    for (const auto& entry : fs::recursive_directory_iterator(WARPLENS_CASES)) {
        if (entry.path().extension() == ".cu") {
            names.push_back(entry.path().lexically_relative(WARPLENS_CASES).replace_extension());
        }
    }
    std::ranges::sort(names);
    return names;
}

void expectMistakes(const Case& example, const std::string& device) {
    const Checked checked = example.run({"--device", device});
    SCOPED_TRACE(checked.err);
    // Findings fold where their example is one thread, and on a GPU any may be the example.
    const auto mayStandApart = [&](const Said& said) {
        return device == "gpu" && said.kind == "out-of-bounds" &&
               std::ranges::count(example.expected, said.kind, &Said::kind) != 0 &&
               std::ranges::none_of(example.expected,
                                    [&](const Said& wanted) { return meets(said, wanted); });
    };
    EXPECT_EQ(checked.mistakes.size() - std::ranges::count_if(checked.mistakes, mayStandApart),
              example.expected.size());
    std::string everything;
    for (const Said& said : checked.mistakes) {
        everything += said.text;
    }
    for (const Said& wanted : example.expected) {
        const auto isWanted = testing::Truly([&](const Said& said) { return meets(said, wanted); });
        EXPECT_THAT(checked.mistakes, testing::Contains(isWanted)) << wanted.kind;
    }
    for (const std::string& phrase : example.phrases) {
        // On a GPU, any of the threads concerned can be the example.
        EXPECT_TRUE(device == "gpu" || everything.find(phrase) != std::string::npos) << phrase;
    }
    for (const std::string& phrase : example.wrongPhrases) {
        EXPECT_THAT(everything, testing::Not(testing::HasSubstr(phrase)));
    }
    EXPECT_EQ(checked.exitStatus,
              std::ranges::count(example.expected, "error", &Said::severity) != 0 ? 1 : 0);
}

void expectAsCommented(const fs::path& path, const std::string& device) {
    const Case example(path.string() + ".cu");
    if (!example.expected.empty()) {
        expectMistakes(example, device);
    }
    const Checked twin = example.run({"-DFIXED", "--device", device});
    SCOPED_TRACE(twin.err);
    EXPECT_THAT(twin.mistakes, testing::IsEmpty());
    EXPECT_EQ(twin.exitStatus, 0);
    EXPECT_EQ(twin.exitCode, 0);
    if (const std::string printed = path.string() + ".out"; fs::exists(printed)) {
        EXPECT_EQ(twin.out, readFile(printed));
    }
}

class Cases : public testing::TestWithParam<std::string> {
protected:
    [[nodiscard]] bool isForEmulatorOnly() const {
        return readFile(path.string() + ".cu").find("// emulator only") != std::string::npos;
    }

    fs::path path = fs::path(WARPLENS_CASES) / GetParam();
};

TEST_P(Cases, GiveWhatTheirCommentsSay) {
    expectAsCommented(path, "emulator");
}

TEST_P(Cases, GiveTheSameOnAGpu) {
    if (!hasGpu()) {
        GTEST_SKIP() << "no GPU";
    }
    if (isForEmulatorOnly()) {
        GTEST_SKIP() << "a limit of docs/gpu.md";
    }
    expectAsCommented(path, "gpu");
}

TEST_P(Cases, GivePtxThatPtxasAccepts) {
    if (!fs::exists(WARPLENS_PTXAS)) {
        GTEST_SKIP() << "this toolkit has no ptxas";
    }
    if (isForEmulatorOnly()) {
        GTEST_SKIP() << "a limit of docs/gpu.md";
    }
    const Scratch ptx;
    const Scratch streams;
    const Checked checked =
        Case(path.string() + ".cu").run({"-DFIXED", "--ptx", ptx.path, "--timeout", "600"});
    ASSERT_EQ(checked.status, "finished") << checked.err;
    for (const fs::directory_entry& entry : fs::directory_iterator(ptx.path)) {
        const fs::path& file = entry.path();
        EXPECT_EQ(
            runProgram({WARPLENS_PTXAS, "-arch=sm_80", "-O0", "-o", streams.path / "cubin", file},
                       streams.path),
            0)
            << file << readFile(streams.path / "2");
    }
}

INSTANTIATE_TEST_SUITE_P(, Cases, testing::ValuesIn(allCases()), [](const auto& named) {
    return std::regex_replace(named.param, std::regex("\\W"), "_");
});

}  // namespace
}  // namespace warplens
