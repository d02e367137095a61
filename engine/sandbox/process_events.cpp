#include "engine/sandbox/process_events.h"

#include "engine/sandbox/pages.h"

#include <csignal>
#include <cstdlib>

namespace warplens {
namespace {

ProcessEvents* listener = nullptr;

void onSignal(int number, siginfo_t* details, void* /*context*/) {
    const auto address = reinterpret_cast<uint64_t>(details->si_addr);
    switch (number) {
    case SIGTERM:
        listener->stopRequested();
        break;
    case SIGFPE:
        listener->crashed(Crash::Arithmetic, address);
        break;
    case SIGABRT:
        listener->crashed(Crash::Abort, address);
        break;
    case SIGILL:
    case SIGTRAP:
        listener->crashed(Crash::BadInstruction, address);
        break;
    default:
        listener->crashed(Crash::BadAddress, address);
    }
}

}  // namespace

void listenToProcess(ProcessEvents& events) {
    listener = &events;
    // A stack of its own, or a stack overflow could not be told.
    constexpr size_t stackBytes = size_t{128} << 10;
    const stack_t stack{zeroedPages(stackBytes).release(), 0, stackBytes};
    sigaltstack(&stack, nullptr);
    struct sigaction action{};
    action.sa_sigaction = onSignal;
    action.sa_flags = SA_SIGINFO | SA_ONSTACK | SA_RESETHAND;
    for (const int number : {SIGSEGV, SIGBUS, SIGFPE, SIGABRT, SIGILL, SIGTRAP, SIGTERM}) {
        sigaction(number, &action, nullptr);
    }
    on_exit([](int code, void*) { listener->exited(code); }, nullptr);
}

}  // namespace warplens
