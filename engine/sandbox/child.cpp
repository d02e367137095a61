#include "engine/sandbox/child.h"

#include "engine/sandbox/system_call.h"

#include <array>
#include <cerrno>
#include <csignal>
#include <cstring>
#include <fcntl.h>
#include <poll.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

namespace warplens {
namespace {

/// Gives the writing end.
int openPipe(Pipe& reading) {
    std::array<int, 2> ends{};
    checked(pipe2(ends.data(), O_CLOEXEC), "cannot open a pipe");
    reading.reset(ends[0]);
    return ends[1];
}

void setStreams(Child::Streams streams, int output, int errors) {
    if (streams != Child::Streams::Relayed) {
        dup2(open("/dev/null", O_RDONLY), STDIN_FILENO);
    } else if (isatty(STDIN_FILENO) != 0) {
        // A terminal is open for writing too, which would go past the relay.
        dup2(open("/dev/stdin", O_RDONLY | O_NOCTTY), STDIN_FILENO);
    }
    if (streams == Child::Streams::Captured || isatty(STDOUT_FILENO) != 0) {
        setvbuf(stdout, nullptr, _IOLBF, BUFSIZ);
    }
    dup2(output, STDOUT_FILENO);
    dup2(errors, STDERR_FILENO);
}

void becomeExpendable() {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    const rlimit noCoreFile{0, 0};
    setrlimit(RLIMIT_CORE, &noCoreFile);
    // Should memory run out between two looks, the kernel ends this process and no other.
    const int score = open("/proc/self/oom_score_adj", O_WRONLY);
    writeAll(score, "1000");
    close(score);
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

bool leadToOnePlace(int one, int other) {
    struct stat first{};
    struct stat second{};
    return fstat(one, &first) == 0 && fstat(other, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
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
    : leadsGroup(streams != Streams::Relayed) {
    const bool isMerged =
        streams == Streams::Captured ||
        (streams == Streams::Relayed && leadToOnePlace(STDOUT_FILENO, STDERR_FILENO));
    const int messageEnd = openPipe(messages);
    const int outputEnd = openPipe(output);
    const int errorEnd = isMerged ? outputEnd : openPipe(errors);
    const int parent = getpid();
    process = checked(fork(), "cannot start a process");
    if (process == 0) {
        becomeExpendable();
        if (getppid() != parent) {
            _exit(1);
        }
        if (leadsGroup) {
            setpgid(0, 0);
        }
        setStreams(streams, outputEnd, errorEnd);
        constexpr int kept = messageDescriptor;
        dup2(messageEnd, kept);
        fcntl(kept, F_SETFD, FD_CLOEXEC);
        closefrom(kept + 1);
        // An exception must not unwind into the parent's code.
        [&]() noexcept { work(kept); }();
        _exit(0);
    }
    close(messageEnd);
    close(outputEnd);
    if (!isMerged) {
        close(errorEnd);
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

void Child::addPipes(std::vector<Pipe*>& pipes) {
    pipes.insert(pipes.end(), {&messages, &output, &errors});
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

void feedInput(std::string_view text) {
    const int file = checked(memfd_create("stdin", MFD_ALLOW_SEALING), "cannot pass the input");
    writeAll(file, text);
    fcntl(file, F_ADD_SEALS, F_SEAL_WRITE | F_SEAL_GROW);
    lseek(file, 0, SEEK_SET);
    dup2(file, STDIN_FILENO);
    close(file);
}

}  // namespace warplens
