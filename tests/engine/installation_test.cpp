// The checker on computers that lack something, or where something has gone wrong.
#include "engine/sandbox/child.h"
#include "tests/engine/checker.h"

#include <csignal>
#include <sys/resource.h>
#include <unistd.h>

namespace warplens {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;

const char* const overrun = "__global__ void k(int* a) { a[-1] = 1; }";

/// Gives what `work` says, from a process whose settings it may change.
std::string inChild(const std::function<std::string()>& work) {
    Child child(Child::Streams::Captured, [&](int descriptor) { writeAll(descriptor, work()); });
    Pipe::await(std::array{&child.messages}, -1);
    return child.messages.take();
}

TEST(Installation, IsLookedOverByTheDoctor) {
    const Scratch streams;
    EXPECT_EQ(runProgram({WARPLENS_CHECKER, "--doctor"}, streams.path), 0);
    const std::string said = readFile(streams.path / "1");
    for (const char* line : {"ok   CUDA headers  1", "ok   cache", "ok   trial", " GPU "}) {
        EXPECT_THAT(said, HasSubstr(line));
    }
}

TEST(Installation, MendsADamagedCache) {
    const Scratch cache;
    const std::string said = inChild([&] {
        setenv("XDG_CACHE_HOME", cache.path.c_str(), 1);
        checkText(overrun);
        for (const auto& file : fs::directory_iterator(cache.path / "warplens/headers")) {
            fs::resize_file(file, file.file_size() / 2);
        }
        return checkText(overrun).err;
    });
    EXPECT_THAT(said, HasSubstr("[out-of-bounds]"));
}

TEST(Installation, ChecksAndLosesNothingOnAFullDisk) {
    const Scratch disk;
    const std::string old = disk.write("run.wlrun", "an earlier run");
    const std::string said = inChild([&] {
        setenv("XDG_CACHE_HOME", disk.path.c_str(), 1);
        // Writing past this size then fails as it does on a full disk.
        const rlimit small{20'000, 20'000};
        setrlimit(RLIMIT_FSIZE, &small);
        std::signal(SIGXFSZ, SIG_IGN);
        return checkText(overrun, {"--grid", "16", "--block", "256", "--save", old}).err;
    });
    EXPECT_THAT(said, HasSubstr("[out-of-bounds]"));
    EXPECT_THAT(said, HasSubstr("cannot write " + old));
    EXPECT_EQ(readFile(old), "an earlier run");
    EXPECT_TRUE(fs::is_empty(disk.path / "warplens/headers"));
}

TEST(Installation, ChecksUnderALimitOnAddresses) {
#if __has_feature(address_sanitizer)
    GTEST_SKIP() << "the sanitizer itself needs terabytes of addresses";
#endif
    const std::string said = inChild([] {
        const rlimit small{uint64_t{2} << 30, uint64_t{2} << 30};
        setrlimit(RLIMIT_AS, &small);
        return checkText(R"(#include <vector>
            int main() {
                std::vector<int> few(3), many(1 << 20);
                int* cells;
                cudaMalloc(&cells, 4);
                few.data()[3] = 1;
                return *cells;
            })")
            .err;
    });
    EXPECT_THAT(said, HasSubstr("[out-of-bounds]"));
    EXPECT_THAT(said, HasSubstr("[device-pointer-on-host]"));
}

TEST(Installation, LeavesNoProcessBehindWhenKilled) {
    const Scratch scratch;
    const std::string source = scratch.write("a.cu", R"(#include <cstdio>
        #include <unistd.h>
        int main() { fprintf(stderr, "%d", getpid()); for (;;) pause(); })");
    Child checker(Child::Streams::Captured, [&](int) {
        setenv("TMPDIR", scratch.path.c_str(), 1);
        execl(WARPLENS_CHECKER, WARPLENS_CHECKER, source.c_str(), nullptr);
    });
    Pipe::await(std::array{&checker.output}, -1);
    const int program = std::stoi(checker.output.take());
    const std::string status = readFile("/proc/" + std::to_string(program) + "/status");
    kill(std::stoi(status.substr(status.find("PPid:") + 5)), SIGKILL);
    // Only a guard against hanging.
    for (int look = 0; look < 6000 && usageOf(program).memoryBytes != 0; ++look) {
        usleep(10'000);
    }
    EXPECT_EQ(usageOf(program).memoryBytes, 0U);
}

}  // namespace
}  // namespace warplens
