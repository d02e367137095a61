// The program's host threads. One runs at a time, until it has to wait, so that runs repeat.
#pragma once

#include "engine/host/clock.h"
#include "engine/sandbox/fiber.h"
#include "engine/sandbox/pages.h"

#include <chrono>
#include <list>
#include <map>
#include <optional>

namespace warplens {

/// A named variable of host code.
struct HostVariable {
    uint64_t start = 0;
    uint64_t size = 0;
    uint32_t site = 0;
};

struct HostThread {
    /// 0 is main.
    uint32_t number = 0;
    bool isDone = false;
    /// It only carries a stream's work that has to wait.
    bool isStreams = false;
    void* result = nullptr;
    /// Its latest site, while another thread runs.
    uint32_t site = 0;
    /// The device work that it knows to be over.
    Clock clock;
    std::vector<HostVariable> locals;
    std::map<const void*, Pages> threadLocals;
    std::vector<std::function<void()>> atExit;

private:
    friend class Threads;

    std::unique_ptr<Fiber> fiber;
    const std::function<bool()>* canGoOn = nullptr;
    std::optional<std::chrono::nanoseconds> deadline;
    bool deadlineIsReal = false;
};

class Threads {
public:
    /// `deadlocked` is called where every thread waits for ever, and must not return.
    explicit Threads(std::function<void()> deadlocked);

    [[nodiscard]] HostThread& current() const { return *running; }

    /// It starts once the current thread waits.
    HostThread& spawn(std::function<void()> work, bool isStreams = false);
    /// Ends the current thread, which is not main.
    [[noreturn]] void leave();

    /// False where the time ran out, which happens only once no other thread can run.
    bool waitUntil(const std::function<bool()>& condition,
                   std::optional<std::chrono::nanoseconds> timeout = std::nullopt);
    /// False once all others wait for ever too.
    bool waitWhileOthersRun(const std::function<bool()>& condition);
    /// Lets the others run, for a thread that is polling.
    void yield();
    /// Runs this thread now, and comes back as soon as it waits or ends.
    void visit(HostThread& thread);

    /// Main is the first. A thread that has ended is gone from here.
    std::list<HostThread*> alive;
    /// What the threads that have ended knew.
    Clock knownAtEnds;
    /// The running thread's latest site, which its code keeps up.
    uint32_t site = 0;

private:
    void runAnother();
    void switchTo(HostThread& next);

    std::function<void()> onDeadlock;
    std::list<HostThread> all;
    HostThread* running;
    HostThread* visitor = nullptr;
    std::unique_ptr<Fiber> spentFiber;
    uint32_t spawned = 0;
    /// Goes on only while threads wait.
    std::chrono::nanoseconds now{};
};

}  // namespace warplens
