// warplens-check: the command line, and the window's engine.
#include "engine/cli/check.h"
#include "engine/cli/server.h"

#include <csignal>
#include <cstdio>
#include <exception>

int main(int count, char** words) {
    using namespace warplens;
    // A reader that has gone is no reason to leave children and scratch folders behind.
    std::signal(SIGPIPE, SIG_IGN);
    try {
        const std::optional<Invocation> invocation =
            readInvocation({words, static_cast<size_t>(count)});
        if (!invocation) {
            return 0;
        }
        return invocation->serves && !invocation->problem ? serve(!invocation->request.unconfined)
                                                          : check(*invocation);
    } catch (const std::exception& error) {
        std::fprintf(stderr, "warplens-check: %s\n", error.what());
        return 3;
    }
}
