#include "engine/sandbox/child.h"

#include <array>
#include <cerrno>
#include <csignal>
#include <cstring>
#include <fcntl.h>
#include <fstream>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <system_error>
#include <unistd.h>
#include <vector>

namespace warplens {
namespace {

int checked(int result, const char* what) {
    if (result < 0) {
        throw std::system_error(errno, std::generic_category(), what);
    }
    return result;
}

/// Gives the writing end.
int openPipe(Pipe& reading) {
    std::array<int, 2> ends{};
    checked(pipe2(ends.data(), O_CLOEXEC), "cannot open a pipe");
    reading.reset(ends[0]);
    return ends[1];
}

void captureStreams(int output) {
    dup2(open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO);
    dup2(output, STDOUT_FILENO);
    dup2(output, STDERR_FILENO);
    setvbuf(stdout, nullptr, _IOLBF, BUFSIZ);
}

}  // namespace

void Pipe::reset(int opened) {
    if (isOpen()) {
        close(descriptor);
    }
    descriptor = opened;
}

std::string Pipe::take() {
    pollfd state{descriptor, POLLIN, 0};
    if (!isOpen() || poll(&state, 1, 0) <= 0) {
        return {};
    }
    std::string bytes(size_t{64} << 10, '\0');
    const ssize_t count = read(descriptor, bytes.data(), bytes.size());
    if (count == 0 || (count < 0 && errno != EINTR && errno != EAGAIN)) {
        reset(-1);
    }
    bytes.resize(std::max<ssize_t>(count, 0));
    return bytes;
}

void Pipe::await(std::span<Pipe* const> pipes, int milliseconds) {
    std::vector<pollfd> states;
    for (const Pipe* pipe : pipes) {
        states.push_back({pipe->descriptor, POLLIN, 0});
    }
    poll(states.data(), states.size(), milliseconds);
}

bool writeAll(int descriptor, std::string_view bytes) {
    while (!bytes.empty()) {
        const ssize_t count = write(descriptor, bytes.data(), bytes.size());
        if (count < 0 && errno != EINTR) {
            return false;
        }
        bytes.remove_prefix(std::max<ssize_t>(count, 0));
    }
    return true;
}

// A child on the user's terminal stays in the foreground group, or it could not read from it.
Child::Child(Streams streams, const std::function<void(int)>& work)
    : leadsGroup(streams == Streams::Captured) {
    const int messageEnd = openPipe(messages);
    const int outputEnd = leadsGroup ? openPipe(output) : -1;
    const int parent = getpid();
    process = checked(fork(), "cannot start a process");
    if (process == 0) {
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        if (getppid() != parent) {
            _exit(1);
        }
        const rlimit noCoreFile{0, 0};
        setrlimit(RLIMIT_CORE, &noCoreFile);
        if (leadsGroup) {
            setpgid(0, 0);
            captureStreams(outputEnd);
        }
        constexpr int kept = STDERR_FILENO + 1;
        dup2(messageEnd, kept);
        fcntl(kept, F_SETFD, FD_CLOEXEC);
        closefrom(kept + 1);
        // An exception must not unwind into the parent's code.
        [&]() noexcept { work(kept); }();
        _exit(0);
    }
    close(messageEnd);
    if (leadsGroup) {
        close(outputEnd);
    }
}

Child::~Child() {
    reap();
}

void Child::askToStop() const {
    if (process > 0) {
        kill(process, SIGTERM);
    }
}

uint64_t Child::residentBytes() const {
    uint64_t total = 0;
    uint64_t resident = 0;
    std::ifstream("/proc/" + std::to_string(process) + "/statm") >> total >> resident;
    return resident * sysconf(_SC_PAGESIZE);
}

std::string Child::reap() {
    if (process <= 0) {
        return {};
    }
    if (leadsGroup) {
        kill(-process, SIGKILL);
    }
    kill(process, SIGKILL);
    int status = 0;
    while (waitpid(process, &status, 0) < 0 && errno == EINTR) {
    }
    process = -1;
    return WIFSIGNALED(status) ? strsignal(WTERMSIG(status))
                               : "exit status " + std::to_string(WEXITSTATUS(status));
}

uint64_t installedMemory() {
    return static_cast<uint64_t>(sysconf(_SC_PHYS_PAGES)) * sysconf(_SC_PAGESIZE);
}

}  // namespace warplens
