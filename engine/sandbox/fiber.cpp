#include "engine/sandbox/fiber.h"

#include "engine/sandbox/pages.h"

#include <array>
#include <cerrno>
#include <cstring>
#include <cxxabi.h>
#include <sys/mman.h>
#include <ucontext.h>

#if __has_feature(address_sanitizer)
#include <sanitizer/common_interface_defs.h>
#endif

namespace warplens {
namespace {

constexpr size_t fiberStackBytes = size_t{8} << 20;
constexpr size_t guardBytes = size_t{8} << 20;

// The sanitizer has to know which stack is in use. The first switch tells it the thread's own.
#if __has_feature(address_sanitizer)
stack_t* leftStack = nullptr;

void leaveStack(stack_t& own, const stack_t& next) {
    leftStack = &own;
    __sanitizer_start_switch_fiber(nullptr, next.ss_sp, next.ss_size);
}

void enterStack() {
    __sanitizer_finish_switch_fiber(nullptr, const_cast<const void**>(&leftStack->ss_sp),
                                    &leftStack->ss_size);
}
#else
void leaveStack(stack_t& /*own*/, const stack_t& /*next*/) {}
void enterStack() {}
#endif

}  // namespace

struct Fiber::State {
    ucontext_t context{};
    stack_t stack{};
    std::function<void()> work;
    uint64_t addresses = 0;
};

Fiber::Fiber() : state(std::make_unique<State>()) {}

Fiber::Fiber(std::function<void()> work) : Fiber() {
    state->work = std::move(work);
    state->addresses = reserveAddresses(guardBytes + fiberStackBytes);
    void* stack = reinterpret_cast<void*>(state->addresses + guardBytes);
    mprotect(stack, fiberStackBytes, PROT_READ | PROT_WRITE);
    getcontext(&state->context);
    state->context.uc_stack = state->stack = {stack, 0, fiberStackBytes};
    // glibc passes 64-bit arguments whole.
    void (*start)(State*) = [](State* own) {
        enterStack();
        std::memset(abi::__cxa_get_globals(), 0, 2 * sizeof(void*));
        own->work();
    };
    // NOLINTNEXTLINE(bugprone-casting-through-void): a direct cast draws a warning
    makecontext(&state->context, reinterpret_cast<void (*)()>(reinterpret_cast<void*>(start)), 1,
                state.get());
}

Fiber::~Fiber() {
    if (state->addresses != 0) {
        munmap(reinterpret_cast<void*>(state->addresses), guardBytes + fiberStackBytes);
    }
}

void Fiber::switchTo(Fiber& next) {
    // The C++ ABI keeps the exceptions being handled, and their count, for each real thread.
    std::array<void*, 2> exceptions{};
    std::memcpy(static_cast<void*>(exceptions.data()), abi::__cxa_get_globals(), sizeof exceptions);
    const int error = errno;
    leaveStack(state->stack, next.state->stack);
    swapcontext(&state->context, &next.state->context);
    enterStack();
    errno = error;
    std::memcpy(abi::__cxa_get_globals(), static_cast<void*>(exceptions.data()), sizeof exceptions);
}

}  // namespace warplens
