#include "engine/host/threads.h"

#include <thread>
#include <utility>

namespace warplens {
namespace {

/// What one look costs a polling thread, so that sleeping ones wake in the end.
constexpr std::chrono::microseconds pollingTime(100);

}  // namespace

Threads::Threads(std::function<void()> deadlocked)
    : onDeadlock(std::move(deadlocked)), all(1), running(&all.front()) {
    running->fiber = std::make_unique<Fiber>();
    alive.push_back(running);
}

HostThread& Threads::spawn(std::function<void()> work, bool isStreams) {
    all.remove_if([](const HostThread& thread) { return thread.isStreams && thread.isDone; });
    HostThread& thread = all.emplace_back();
    thread.number = isStreams ? running->number : ++spawned;
    thread.isStreams = isStreams;
    thread.site = site;
    thread.clock = running->clock;
    thread.fiber = std::make_unique<Fiber>([this, work = std::move(work)] {
        work();
        leave();
    });
    alive.push_back(&thread);
    return thread;
}

void Threads::leave() {
    while (!running->atExit.empty()) {
        const std::function<void()> last = std::move(running->atExit.back());
        running->atExit.pop_back();
        last();
    }
    running->isDone = true;
    knownAtEnds.join(running->clock);
    running->threadLocals.clear();
    alive.remove(running);
    runAnother();
    __builtin_unreachable();
}

bool Threads::waitUntil(const std::function<bool()>& condition,
                        std::optional<std::chrono::nanoseconds> timeout) {
    if (!condition()) {
        running->canGoOn = &condition;
        running->deadline = timeout ? std::optional(now + *timeout) : std::nullopt;
        running->deadlineIsReal = true;
        runAnother();
    }
    return condition();
}

bool Threads::waitWhileOthersRun(const std::function<bool()>& condition) {
    running->canGoOn = &condition;
    running->deadline = std::chrono::nanoseconds::max() / 2;
    running->deadlineIsReal = false;
    runAnother();
    return condition();
}

void Threads::yield() {
    static const std::function<bool()> never = [] { return false; };
    if (alive.size() > 1) {
        running->canGoOn = &never;
        running->deadline = now + pollingTime;
        running->deadlineIsReal = false;
        runAnother();
    }
}

void Threads::visit(HostThread& thread) {
    visitor = running;
    switchTo(thread);
}

void Threads::runAnother() {
    if (visitor != nullptr) {
        switchTo(*std::exchange(visitor, nullptr));
        return;
    }
    // Streams go first, as they would have long since on a GPU.
    for (const bool streams : {true, false}) {
        for (HostThread* thread : alive) {
            if (thread->isStreams == streams &&
                (thread->canGoOn == nullptr || (*thread->canGoOn)())) {
                switchTo(*thread);
                return;
            }
        }
    }
    const auto deadlineOf = [](const HostThread* thread) {
        return thread->deadline.value_or(std::chrono::nanoseconds::max());
    };
    HostThread* first = std::ranges::min(alive, {}, deadlineOf);
    if (!first->deadline) {
        onDeadlock();
    }
    if (first->deadlineIsReal) {
        std::this_thread::sleep_for(deadlineOf(first) - now);
    }
    now = std::max(now, deadlineOf(first));
    switchTo(*first);
}

void Threads::switchTo(HostThread& next) {
    HostThread& last = *std::exchange(running, &next);
    next.canGoOn = nullptr;
    next.deadline.reset();
    if (&last == &next) {
        return;
    }
    last.site = std::exchange(site, next.site);
    Fiber& own = *last.fiber;
    if (last.isDone) {
        // It is still standing on this stack.
        spentFiber = std::move(last.fiber);
    }
    own.switchTo(*next.fiber);
}

}  // namespace warplens
