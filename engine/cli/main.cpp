// warplens-check: the command line, and the window's engine.
#include "engine/cli/check.h"
#include "engine/cli/doctor.h"
#include "engine/cli/grading/grader.h"
#include "engine/cli/server.h"

#include <csignal>
#include <cstdio>
#include <exception>

namespace warplens {
namespace {

int obey(const Invocation& invocation, std::span<char*> commandLine) {
    if (invocation.problem) {
        return check(invocation);
    }
    if (invocation.serves) {
        return serve(!invocation.request.unconfined);
    }
    if (invocation.wantsHeaders) {
        return getHeaders();
    }
    if (invocation.wantsDoctor) {
        return doctor(invocation.request);
    }
    if (invocation.grading.only) {
        return check(submissionCheck(invocation));
    }
    return invocation.grading.isWanted ? gradeEach(invocation, commandLine) : check(invocation);
}

}  // namespace
}  // namespace warplens

int main(int count, char** words) {
    using namespace warplens;
    // A reader that has gone is no reason to leave children and scratch folders behind.
    std::signal(SIGPIPE, SIG_IGN);
    try {
        const std::span commandLine(words, static_cast<size_t>(count));
        const std::optional<Invocation> invocation = readInvocation(commandLine);
        return invocation ? obey(*invocation, commandLine) : 0;
    } catch (const std::exception& error) {
        std::fprintf(stderr, "warplens-check: %s\n", error.what());
        return 3;
    }
}
