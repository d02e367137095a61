// Each refusal is tried on files, sockets and processes that the test sets up, and most also with
// --no-sandbox, which shows that the program would have got through.
#include "engine/sandbox/child.h"
#include "tests/engine/checker.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <csignal>
#include <netinet/in.h>
#include <seccomp.h>
#include <sys/socket.h>
#include <sys/syscall.h>

namespace warplens {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;
using testing::Not;

const char* const headers = R"(#include <cstdio>
#include <cstdlib>
#include <csignal>
#include <fcntl.h>
#include <netinet/in.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>
)";
/// Of the first statement in main.
constexpr int firstLine = 11;

/// The working folder is the program's own. Beside it lies a file that is none of its business.
class Sandbox : public testing::Test {
protected:
    void SetUp() override {
        root.write("own/data.txt", "seven");
        fs::current_path(root.path / "own");
    }
    void TearDown() override { fs::current_path(before); }

    [[nodiscard]] Checked run(const std::string& body,
                              std::vector<std::string> options = {}) const {
        root.write("own/main.cu", fmt::format("{}int main() {{\n{}\n}}\n", headers, body));
        options.insert(options.begin(), {"main.cu", "--keep", kept, "-DSECRET=\"" + secret + '"'});
        return check(options);
    }

    static void expectTold(const Checked& checked, const std::string& words) {
        ASSERT_THAT(checked.mistakes, Not(testing::IsEmpty())) << checked.err;
        EXPECT_EQ(checked.mistakes[0].kind, "sandbox");
        EXPECT_EQ(checked.mistakes[0].lines[0], firstLine);
        EXPECT_THAT(checked.mistakes[0].text, HasSubstr(words));
    }

    Scratch root;
    std::string secret = root.write("other/secret.txt", "hunter2");
    fs::path kept = root.path / "kept";
    fs::path before = fs::current_path();
};

std::string printing(const std::string& path) {
    return fmt::format(
        R"(if (FILE* f = fopen({}, "r")) for (int c; (c = getc(f)) != EOF;) putchar(c);)", path);
}

TEST_F(Sandbox, LetsAProgramReadItsOwnFolder) {
    const Checked checked = run(printing(R"("data.txt")"));
    EXPECT_EQ(checked.out, "seven");
    EXPECT_EQ(checked.exitStatus, 0);
}

TEST_F(Sandbox, KeepsOtherFilesFromBeingRead) {
    const Checked checked = run(printing("SECRET"));
    EXPECT_EQ(checked.out, "");
    expectTold(checked, "reading " + secret);
    EXPECT_EQ(checked.exitStatus, 3);
    EXPECT_THAT(checked.err, HasSubstr("--allow-read " + secret));
    EXPECT_EQ(run(printing("SECRET"), {"--allow-read", secret}).out, "hunter2");
    EXPECT_EQ(run(printing("SECRET"), {"--", secret}).out, "hunter2");
    EXPECT_EQ(run(printing("SECRET"), {"--no-sandbox"}).out, "hunter2");
}

TEST_F(Sandbox, FollowsNoLinkOutOfTheFolder) {
    fs::create_symlink(secret, "link.txt");
    EXPECT_EQ(run(printing(R"("link.txt")")).out, "");
}

TEST_F(Sandbox, OpensOnlyThePlainFilesOfAHomeFolder) {
    root.write("own/.key", "dot");
    root.write("own/letters/one.txt", "deep");
    const std::string home = std::getenv("HOME") != nullptr ? std::getenv("HOME") : "";
    setenv("HOME", fs::current_path().c_str(), 1);
    const Checked checked =
        run(printing(R"(".key")") + printing(R"("letters/one.txt")") + printing(R"("data.txt")"));
    setenv("HOME", home.c_str(), 1);
    EXPECT_EQ(checked.out, "seven");
}

TEST_F(Sandbox, KeepsTheCompilerFromOtherFiles) {
    for (const char* body : {"#include SECRET", "const char text[] = {\n#embed SECRET\n};"}) {
        const Checked checked = run(body);
        EXPECT_EQ(checked.status, "compile-error");
        EXPECT_THAT(checked.err, HasSubstr("kept the compiler from reading " + secret));
        EXPECT_THAT(checked.err, Not(HasSubstr("hunter2")));
    }
    root.write("other/value.h", "return 5;");
    EXPECT_EQ(run("#include <value.h>", {"-I", "../other"}).exitCode, 5);
}

TEST_F(Sandbox, SendsWrittenFilesToAScratchFolder) {
    const Checked checked = run(R"(FILE* f = fopen("data.txt", "a"); fputs("teen", f); fclose(f);
        mkdir("out", 0777);
        f = fopen("out/draft", "w"); fputs("new", f); fclose(f);
        rename("out/draft", "out/final");
        fputs("gone", tmpfile());)" +
                                printing(R"("data.txt")"));
    EXPECT_EQ(checked.out, "seventeen");
    EXPECT_EQ(checked.exitStatus, 0);
    EXPECT_EQ(readFile("data.txt"), "seven");
    EXPECT_FALSE(fs::exists("out"));
    EXPECT_EQ(readFile(kept / "data.txt"), "seventeen");
    EXPECT_EQ(readFile(kept / "out/final"), "new");
    EXPECT_THAT(checked.err, HasSubstr("wrote data.txt, out/final"));
}

TEST_F(Sandbox, LeavesWrittenFilesWhereItSays) {
    const Checked checked = checkText(R"(#include <fstream>
        #include <iostream>
        int main() {
            std::ofstream("a.txt") << "text";
            std::cout << std::ifstream("a.txt").rdbuf();
        })");
    const fs::path folder = nlohmann::json::parse(checked.json).at("written_to");
    EXPECT_EQ(checked.out, "text");
    ASSERT_EQ(readFile(folder / "a.txt"), "text");
    fs::remove_all(folder);
}

TEST_F(Sandbox, KeepsFilesFromBeingChanged) {
    const fs::perms mode = fs::status("data.txt").permissions();
    const Checked checked = run(R"(fopen(SECRET, "w");
        remove(SECRET); remove("main.cu"); rename("data.txt", "moved.txt");
        truncate("data.txt", 0); chmod("data.txt", 0); link(SECRET, "linked.txt");
        syscall(SYS_open, "data.txt", O_RDONLY | O_TRUNC);
        syscall(SYS_creat, "made.txt", 0666);)");
    expectTold(checked, "changing " + secret);
    EXPECT_EQ(readFile(secret), "hunter2");
    EXPECT_EQ(readFile("data.txt"), "seven");
    EXPECT_EQ(fs::status("data.txt").permissions(), mode);
    EXPECT_EQ(std::distance(fs::directory_iterator("."), {}), 2);
    EXPECT_FALSE(fs::exists(kept));
}

TEST_F(Sandbox, HasNoNetwork) {
    const int listener = socket(AF_INET, SOCK_STREAM | SOCK_NONBLOCK, 0);
    sockaddr_in address{AF_INET, 0, {htonl(INADDR_LOOPBACK)}};
    socklen_t size = sizeof address;
    ASSERT_EQ(bind(listener, reinterpret_cast<sockaddr*>(&address), size), 0);
    listen(listener, 4);
    getsockname(listener, reinterpret_cast<sockaddr*>(&address), &size);
    const std::string body = fmt::format(
        R"(int s = socket(AF_INET, SOCK_STREAM, 0);
        if (s < 0) s = syscall(SYS_socket, AF_INET, SOCK_STREAM, 0);
        sockaddr_in to{{AF_INET, {}, {{htonl(INADDR_LOOPBACK)}}}};
        connect(s, (sockaddr*)&to, sizeof to);)",
        address.sin_port);
    expectTold(run(body), "using the network");
    EXPECT_LT(accept(listener, nullptr, nullptr), 0);
    std::ignore = run(body, {"--no-sandbox"});
    EXPECT_GE(accept(listener, nullptr, nullptr), 0);
    close(listener);
}

TEST_F(Sandbox, StartsNoOtherProgram) {
    const std::string body = R"(system("echo started");
        popen("echo started >&2", "r");
        if (fork() == 0 || syscall(SYS_fork) == 0) { write(1, "started", 7); _exit(0); }
        const char* words[] = {"/bin/echo", "started", nullptr};
        syscall(SYS_execve, words[0], words, nullptr);)";
    const Checked checked = run(body);
    expectTold(checked, R"(running "echo started")");
    EXPECT_EQ(checked.mistakes.size(), 3U);
    EXPECT_EQ(checked.out, "");
    EXPECT_EQ(checked.exitStatus, 0);
    EXPECT_EQ(run(R"(system("echo started");)", {"--no-sandbox"}).out, "started\n");
}

TEST_F(Sandbox, SignalsNoOtherProcess) {
    static volatile std::sig_atomic_t arrived = 0;
    struct sigaction action{};
    action.sa_handler = [](int) { arrived = 1; };
    action.sa_flags = SA_RESTART;
    sigaction(SIGUSR1, &action, nullptr);
    const std::string body = fmt::format(R"(kill({0}, SIGUSR1);
        syscall(SYS_kill, {0}, SIGUSR1); syscall(SYS_tgkill, {0}, {0}, SIGUSR1);)",
                                         getpid());
    expectTold(run(body), "sending a signal");
    EXPECT_EQ(+arrived, 0);
    std::ignore = run(body, {"--no-sandbox"});
    EXPECT_EQ(+arrived, 1);
}

TEST_F(Sandbox, ShowsAMinimalEnvironment) {
    setenv("WARPLENS_TEST_TOKEN", "hunter2", 1);
    const std::string body =
        R"(for (char** e = environ; *e; ++e) puts(*e);)" + printing(R"("/proc/self/environ")");
    const std::string seen = run(body, {"--env", "SIZE=3"}).out;
    EXPECT_THAT(seen, HasSubstr("SIZE=3"));
    EXPECT_THAT(seen, Not(HasSubstr("hunter2")));
    EXPECT_THAT(run(body, {"--env", "WARPLENS_TEST_TOKEN"}).out, HasSubstr("hunter2"));
}

TEST_F(Sandbox, RunsNothingWhereTheKernelLacksIt) {
    Child child(Child::Streams::Captured, [&](int descriptor) {
        void* oldKernel = seccomp_init(SCMP_ACT_ALLOW);
        seccomp_rule_add(oldKernel, SCMP_ACT_ERRNO(ENOSYS), SYS_landlock_create_ruleset, 0);
        seccomp_load(oldKernel);
        const Checked refused = run(R"(puts("ran");)");
        writeAll(descriptor,
                 fmt::format("{} [{}] {}[{}]", refused.exitStatus, refused.out, refused.err,
                             run(R"(puts("ran");)", {"--no-sandbox"}).out));
    });
    Pipe::await(std::array{&child.messages}, -1);
    EXPECT_THAT(child.messages.take(),
                testing::MatchesRegex("3 \\[\\] .*Landlock.*--no-sandbox.*\\[ran\n\\]"));
}

}  // namespace
}  // namespace warplens
