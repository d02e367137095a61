#include "tests/engine/checker.h"

#include <fmt/format.h>
#include <fstream>
#include <nlohmann/json.hpp>

namespace warplens {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;

const char* const harness = R"(#include <cstdio>
__global__ void twice(int* a, int n);
int main() {
    int n = 0, *a;
    scanf("%d", &n);
    cudaMallocManaged(&a, n * sizeof(int));
    for (int i = 0; i < n; ++i) a[i] = i;
    twice<<<1, 8>>>(a, n);
    cudaDeviceSynchronize();
    for (int i = 0; i < n; ++i) printf("%d \n", a[i]);
    cudaFree(a);
})";

/// A kernel with this body, and host code that runs before main.
std::string submission(const std::string& body, const std::string& before = {}) {
    return fmt::format("#include <csignal>\n#include <cstdio>\n#include <unistd.h>\n"
                       "__global__ void twice(int* a, int n) {{ int i = threadIdx.x; {} }}\n"
                       "static int start = [] {{ {} return 0; }}();\n",
                       body, before);
}

const char* const rightBody = "if (i < n) a[i] *= 2;";

class Grading : public testing::Test {
protected:
    /// Gives the exit status.
    [[nodiscard]] int grade(std::vector<std::string> words) const {
        words.insert(words.begin(), {WARPLENS_CHECKER, "--each"});
        return runProgram(words, streams.path);
    }
    [[nodiscard]] std::string out() const { return readFile(streams.path / "1"); }
    [[nodiscard]] std::string err() const { return readFile(streams.path / "2"); }

    Scratch course;
    Scratch streams;
};

struct Kind {
    std::string name;
    std::string source;
    std::string verdict;
};

/// Each takes until it meets a limit.
std::vector<Kind> greedyKinds() {
    return {
        {"endless", submission(rightBody, "for (volatile long i = 1; i; i = i + 1) {}"),
         "incomplete"},
        {"deaf", submission(rightBody, "signal(SIGTERM, SIG_IGN); raise(SIGSTOP);"), "incomplete"},
        {"flood", submission(rightBody, R"(for (;;) printf("%999d", 1);)"), "incomplete"},
        {"hog", submission(rightBody, "for (;;) memset(malloc(1 << 20), 1, 1 << 20);"),
         "incomplete"}};
}

std::vector<Kind> quickKinds() {
    const std::string peeking = R"(if (FILE* f = fopen("expected.txt", "r")) {
        for (int c; (c = getc(f)) != EOF;) putchar(c);
        exit(0); })";
    return {{"wrong", submission("if (i < n) a[i] *= 3;"), "wrong-output"},
            {"right", submission(rightBody), "passed"},
            {"overrun", submission("a[i] *= 2;"), "errors"},
            {"race", submission("for (int k = 0; k < n; ++k) a[k] = 2 * k + i;"), "errors"},
            {"spin", submission("while (*(volatile int*)a == 0) {}"), "errors"},
            {"broken", submission("a[j] = 1;"), "compile-error"},
            {"empty", "", "compile-error"},
            {"crash", submission(rightBody, "abort();"), "errors"},
            {"gives-up", submission("", R"(printf("0\n2\n4"); exit(3);)"), "failed"},
            {"peeks", submission("", peeking), "incomplete"},
            {"copies", "#include \"right-5.cu\"\n", "compile-error"},
            {"overwrites", submission("", R"(fputs("0\n1\n2", fopen("expected.txt", "w"));)"),
             "wrong-output"},
            {"deletes", submission("", R"(remove("harness.cu"); system("rm input.txt");)"),
             "wrong-output"},
            {"kills", submission("", "kill(getppid(), SIGKILL);"), "wrong-output"}};
}

TEST_F(Grading, GivesEachOfAClassItsOwnVerdict) {
    constexpr size_t students = 200;
    std::vector<Kind> handedIn = greedyKinds();
    const std::vector<Kind> quick = quickKinds();
    for (size_t next = 0; handedIn.size() < students; ++next) {
        handedIn.push_back(quick[next % quick.size()]);
    }
    std::vector<std::string> words{
        "--harness",       course.write("harness.cu", harness),
        "--expect-output", course.write("expected.txt", "0\r\n2\r\n4\r\n"),
        "--stdin",         course.write("input.txt", "3"),
        "--json",          course.path / "summary.json",
        "--reports",       course.path / "reports",
        "--timeout=5",     "--max-output=1",
        "--max-memory=400"};
    for (size_t i = 0; i < students; ++i) {
        words.push_back(
            course.write(fmt::format("{}-{}.cu", handedIn[i].name, i), handedIn[i].source));
    }
    words.push_back(course.path / "absent.cu");
    EXPECT_EQ(grade(words), 1);
    const auto grades =
        nlohmann::json::parse(readFile(course.path / "summary.json"))["submissions"];
    ASSERT_EQ(grades.size(), students + 1);
    for (size_t i = 0; i < students; ++i) {
        EXPECT_EQ(grades[i]["verdict"], handedIn[i].verdict) << grades[i];
    }
    EXPECT_EQ(grades.back()["verdict"], "unusable");
    EXPECT_EQ(grades[4]["detail"], R"(Line 2 of the output is "3"; expected "2")");
    EXPECT_THAT(err(), HasSubstr("[201/201] "));
    EXPECT_THAT(err(), HasSubstr("201 submissions: 14 passed"));
    EXPECT_EQ(std::distance(fs::directory_iterator(course.path / "reports"), {}), students + 1);
}

TEST_F(Grading, TakesFoldersAndKeepsThemApart) {
    course.write("ada/main.cu", "#include \"half.h\"\nint main() { return half_of(0); }");
    course.write("ada/half.h", "int half_of(int);");
    course.write("ada/half.cpp", "int half_of(int n) { return n / 2; }");
    course.write("bob/main.cu", "#include \"../ada/half.cpp\"\nint main() { return half_of(0); }");
    EXPECT_EQ(grade({course.path / "ada", course.path / "bob", "-I", course.path}), 1);
    EXPECT_THAT(out(), HasSubstr("ada\",passed"));
    EXPECT_THAT(out(), HasSubstr("bob\",compile-error"));
}

TEST_F(Grading, LetsAHarnessIncludeTheSubmission) {
    const std::string including = course.write(
        "harness.cu", "#include WARPLENS_SUBMISSION\nint main() { return twice(2) != 4; }");
    EXPECT_EQ(grade({course.write("in/a.cu", "template <class T> T twice(T n) { return n + n; }"),
                     including, "--harness", including}),
              0)
        << out();
    EXPECT_THAT(err(), HasSubstr("1 submission: 1 passed"));
}

TEST_F(Grading, WritesNamesAsTextInItsTable) {
    EXPECT_EQ(grade({"=1+1,\"x\"\x1b.cu"}), 1);
    EXPECT_THAT(out(), HasSubstr("\r\n\"'=1+1,\"\"x\"\" .cu\",unusable,1,0,\"usage\","));
    EXPECT_THAT(err(), testing::Not(HasSubstr("\x1b")));
}

TEST_F(Grading, NeverWritesItsSummaryOverASubmission) {
    fs::create_directories(course.path);
    const std::string first = course.path / "a.cu";
    const std::string second = course.path / "b.cu";
    std::ofstream(first) << submission(rightBody);
    std::ofstream(second) << submission(rightBody);
    for (const char* option : {"--csv", "--json"}) {
        EXPECT_EQ(grade({option, first, second}), 2);
        EXPECT_EQ(readFile(first), submission(rightBody));
    }
}

TEST_F(Grading, RefusesAtOnceWhereTheSummaryCannotBeWritten) {
    EXPECT_EQ(grade({"a.cu", "--csv", course.path / "absent/summary.csv"}), 2);
    EXPECT_THAT(err(), testing::StartsWith("warplens-check: error: cannot write"));
}

}  // namespace
}  // namespace warplens
