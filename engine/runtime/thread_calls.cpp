// POSIX threads, and the parts of std::thread and its kin that lie in the C++ library. Whatever
// orders two threads also passes on what they know of the GPU's work.
#include "engine/runtime/runtime.h"

#include <linux/futex.h>
#include <mutex>
#include <pthread.h>
#include <semaphore.h>
#include <sys/syscall.h>
#include <thread>
#include <unistd.h>

namespace warplens {
namespace {

using Timeout = std::optional<std::chrono::nanoseconds>;

std::chrono::nanoseconds lengthOf(const timespec& time) {
    return std::chrono::seconds(time.tv_sec) + std::chrono::nanoseconds(time.tv_nsec);
}

Timeout until(clockid_t clock, const timespec* deadline) {
    timespec now{};
    clock_gettime(clock, &now);
    return lengthOf(*deadline) - lengthOf(now);
}

void learn(Runtime& runtime, const WaitObject& object) {
    runtime.threads.current().clock.join(object.clock);
}

void tell(Runtime& runtime, WaitObject& object) {
    object.clock.join(runtime.threads.current().clock);
}

int join(Runtime& runtime, HostThread* thread, void** result) {
    runtime.threads.waitUntil([&] { return thread->isDone; });
    runtime.threads.current().clock.join(thread->clock);
    if (result != nullptr) {
        *result = thread->result;
    }
    return 0;
}

int lock(Runtime& runtime, const void* address, bool isRecursive, Timeout timeout = {}) {
    WaitObject& mutex = runtime.waitObjects[address];
    const HostThread* self = &runtime.threads.current();
    if (!runtime.threads.waitUntil(
            [&] { return mutex.count == 0 || (isRecursive && mutex.owner == self); }, timeout)) {
        return timeout == std::chrono::nanoseconds() ? EBUSY : ETIMEDOUT;
    }
    mutex.owner = self;
    ++mutex.count;
    learn(runtime, mutex);
    return 0;
}

int lock(Runtime& runtime, const pthread_mutex_t* mutex, Timeout timeout = {}) {
    // A thread that polls under a lock must let the others have their turn.
    if (++runtime.waitObjects[mutex].round % 64 == 0) {
        runtime.threads.yield();
    }
    return lock(runtime, mutex, (mutex->__data.__kind & 3) == PTHREAD_MUTEX_RECURSIVE, timeout);
}

int unlock(Runtime& runtime, const void* address) {
    WaitObject& mutex = runtime.waitObjects[address];
    tell(runtime, mutex);
    mutex.count -= static_cast<uint32_t>(mutex.count != 0);
    return 0;
}

int awaitCondition(Runtime& runtime, const void* address, pthread_mutex_t* mutex,
                   Timeout timeout = {}) {
    std::list<const HostThread*>& sleepers = runtime.waitObjects[address].sleepers;
    const HostThread* self = &runtime.threads.current();
    sleepers.push_back(self);
    unlock(runtime, mutex);
    const bool woken =
        runtime.threads.waitUntil([&] { return std::ranges::count(sleepers, self) == 0; }, timeout);
    sleepers.remove(self);
    lock(runtime, mutex);
    return woken ? 0 : ETIMEDOUT;
}

int wake(Runtime& runtime, const void* address, bool all) {
    std::list<const HostThread*>& sleepers = runtime.waitObjects[address].sleepers;
    sleepers.erase(sleepers.begin(),
                   all || sleepers.empty() ? sleepers.end() : std::next(sleepers.begin()));
    return 0;
}

int awaitBarrier(Runtime& runtime, const void* address) {
    WaitObject& barrier = runtime.waitObjects[address];
    const uint64_t round = barrier.round;
    tell(runtime, barrier);
    const bool isLast = ++barrier.count == barrier.expected;
    if (isLast) {
        barrier.count = 0;
        ++barrier.round;
    }
    runtime.threads.waitUntil([&] { return barrier.round != round; });
    learn(runtime, barrier);
    return isLast ? PTHREAD_BARRIER_SERIAL_THREAD : 0;
}

int awaitSemaphore(Runtime& runtime, sem_t* semaphore) {
    runtime.threads.waitUntil([&] {
        int value = 0;
        return sem_getvalue(semaphore, &value) == 0 && value > 0;
    });
    learn(runtime, runtime.waitObjects[semaphore]);
    return sem_trywait(semaphore);
}

int runOnce(Runtime& runtime, pthread_once_t* flag, void (*function)()) {
    lock(runtime, flag, false);
    if (*flag == 0) {
        function();
        *flag = 1;
    }
    return unlock(runtime, flag);
}

bool awaitWord(Runtime& runtime, const unsigned* word, unsigned value, Timeout timeout) {
    const bool changed = runtime.threads.waitUntil([&] { return *word != value; }, timeout);
    // Whoever changed it may have ended, with all that it knew.
    runtime.threads.current().clock.join(runtime.threads.knownAtEnds);
    return changed;
}

int sleepFor(Runtime& runtime, std::chrono::nanoseconds time) {
    runtime.threads.waitUntil([] { return false; }, time);
    return 0;
}

/// What LLVM's emulated thread-local storage keeps for each variable.
struct ThreadLocal {
    size_t bytes;
    size_t alignment;
    void* unused;
    const void* initial;
};

void* addressOf(Runtime& runtime, const ThreadLocal* variable) {
    Pages& copy = runtime.threads.current().threadLocals[variable];
    if (copy == nullptr) {
        copy = zeroedPages(variable->bytes);
        if (variable->initial != nullptr) {
            std::memcpy(copy.get(), variable->initial, variable->bytes);
        }
    }
    return copy.get();
}

void addPosixThreads(Calls& calls) {
    using Mutex = pthread_mutex_t*;
    calls.add("pthread_create",
              [](Runtime& r, HostThread** made, void*, void* (*work)(void*), void* data) {
                  *made = &r.threads.spawn([&r, work, data] {
                      void* result = work(data);
                      r.threads.current().result = result;
                  });
                  return 0;
              });
    calls.add("pthread_join", [](Runtime& r, HostThread* thread, void** result) {
        return join(r, thread, result);
    });
    calls.add("pthread_self", [](Runtime& r) { return &r.threads.current(); });
    calls.add("pthread_exit", [](Runtime& r, void* result) {
        if (r.threads.current().number == 0) {
            r.threads.waitUntil([&] { return r.threads.alive.size() == 1; });
            std::exit(0);
        }
        r.threads.current().result = result;
        r.threads.leave();
    });
    for (const char* name : {"pthread_detach", "pthread_setaffinity_np", "pthread_setname_np",
                             "pthread_barrier_destroy"}) {
        calls.add(name, [](Runtime&) { return 0; });
    }
    calls.add("pthread_mutex_lock", [](Runtime& r, Mutex m) { return lock(r, m); });
    calls.add("pthread_mutex_trylock",
              [](Runtime& r, Mutex m) { return lock(r, m, std::chrono::nanoseconds()); });
    calls.add("pthread_mutex_timedlock", [](Runtime& r, Mutex m, const timespec* t) {
        return lock(r, m, until(CLOCK_REALTIME, t));
    });
    calls.add("pthread_mutex_clocklock", [](Runtime& r, Mutex m, clockid_t c, const timespec* t) {
        return lock(r, m, until(c, t));
    });
    calls.add("pthread_mutex_unlock", [](Runtime& r, Mutex m) { return unlock(r, m); });
    calls.add("pthread_cond_wait",
              [](Runtime& r, void* c, Mutex m) { return awaitCondition(r, c, m); });
    calls.add("pthread_cond_timedwait", [](Runtime& r, void* c, Mutex m, const timespec* t) {
        return awaitCondition(r, c, m, until(CLOCK_REALTIME, t));
    });
    calls.add("pthread_cond_clockwait",
              [](Runtime& r, void* c, Mutex m, clockid_t clock, const timespec* t) {
                  return awaitCondition(r, c, m, until(clock, t));
              });
    calls.add("pthread_cond_signal", [](Runtime& r, void* c) { return wake(r, c, false); });
    calls.add("pthread_cond_broadcast", [](Runtime& r, void* c) { return wake(r, c, true); });
    calls.add("pthread_barrier_init", [](Runtime& r, void* b, void*, unsigned count) {
        r.waitObjects[b] = {.expected = count};
        return count == 0 ? EINVAL : 0;
    });
    calls.add("pthread_barrier_wait", [](Runtime& r, void* b) { return awaitBarrier(r, b); });
    calls.add("pthread_once", [](Runtime& r, pthread_once_t* flag, void (*function)()) {
        return runOnce(r, flag, function);
    });
    calls.add("sem_wait", [](Runtime& r, sem_t* s) { return awaitSemaphore(r, s); });
    calls.add("sem_post", [](Runtime& r, sem_t* s) {
        tell(r, r.waitObjects[s]);
        return sem_post(s);
    });
    calls.add("sched_yield", [](Runtime& r) {
        r.threads.yield();
        return 0;
    });
    calls.add("sleep", [](Runtime& r, unsigned s) { return sleepFor(r, std::chrono::seconds(s)); });
    calls.add("usleep",
              [](Runtime& r, unsigned us) { return sleepFor(r, std::chrono::microseconds(us)); });
    calls.add("nanosleep",
              [](Runtime& r, const timespec* time) { return sleepFor(r, lengthOf(*time)); });
    calls.add(
        "syscall",
        [](Runtime& r, long number, unsigned* a, long b, long c, long d, long e, long f) -> long {
            if (number != SYS_futex || (b & FUTEX_CMD_MASK) == FUTEX_WAKE) {
                return syscall(number, a, b, c, d, e, f);
            }
            awaitWord(r, a, c, d == 0 ? Timeout() : std::chrono::milliseconds(1));
            return 0;
        });
}

void addStandardThreads(Calls& calls) {
    using State = std::thread::_State;
    // A std::thread is its native handle, and a unique_ptr its pointer.
    calls.add(
        "_ZNSt6thread15_M_start_threadESt10unique_ptrINS_6_StateESt14default_deleteIS1_EEPFvvE",
        [](Runtime& r, HostThread** handle, State** state) {
            *handle = &r.threads.spawn([work = std::exchange(*state, nullptr)] {
                std::unique_ptr<State>(work)->_M_run();
            });
        });
    calls.add("_ZNSt6thread4joinEv", [](Runtime& r, HostThread** handle) {
        if (*handle == nullptr) {
            throw std::system_error(std::make_error_code(std::errc::invalid_argument));
        }
        join(r, *handle, nullptr);
        *handle = nullptr;
    });
    calls.add("_ZNSt6thread6detachEv", [](Runtime&, HostThread** handle) { *handle = nullptr; });
    calls.add("_ZNSt18condition_variable4waitERSt11unique_lockISt5mutexE",
              [](Runtime& r, void* c, std::unique_lock<std::mutex>* held) {
                  awaitCondition(r, c, held->mutex()->native_handle());
              });
    calls.add("_ZNSt18condition_variable10notify_oneEv",
              [](Runtime& r, void* c) { wake(r, c, false); });
    calls.add("_ZNSt18condition_variable10notify_allEv",
              [](Runtime& r, void* c) { wake(r, c, true); });
    calls.add(
        "_ZNSt28__atomic_futex_unsigned_base19_M_futex_wait_"
        "untilEPjjbNSt6chrono8durationIlSt5ratioILl1ELl1EEEENS2_IlS3_ILl1ELl1000000000EEEE",
        [](Runtime& r, void*, unsigned* word, unsigned value, bool isTimed, time_t s, long ns) {
            const timespec deadline{s, ns};
            return awaitWord(r, word, value,
                             isTimed ? until(CLOCK_REALTIME, &deadline) : Timeout());
        });
    calls.add(
        "_ZNSt28__atomic_futex_unsigned_base26_M_futex_wait_until_"
        "steadyEPjjbNSt6chrono8durationIlSt5ratioILl1ELl1EEEENS2_IlS3_ILl1ELl1000000000EEEE",
        [](Runtime& r, void*, unsigned* word, unsigned value, bool isTimed, time_t s, long ns) {
            const timespec deadline{s, ns};
            return awaitWord(r, word, value,
                             isTimed ? until(CLOCK_MONOTONIC, &deadline) : Timeout());
        });
    calls.add("__cxa_thread_atexit", [](Runtime& r, void (*destroy)(void*), void* object) {
        r.threads.current().atExit.emplace_back([=] { destroy(object); });
        return 0;
    });
    // std::call_once passes its function to the library in two of the library's own thread-locals.
    calls.add("__emutls_v._ZSt15__once_callable",
              [](Runtime&) -> void* { return static_cast<void*>(&std::__once_callable); });
    calls.add("__emutls_v._ZSt11__once_call",
              [](Runtime&) -> void* { return static_cast<void*>(&std::__once_call); });
    calls.add("__emutls_get_address", [](Runtime& r, void* variable) {
        static const std::array bridges{allCalls().find("__emutls_v._ZSt15__once_callable"),
                                        allCalls().find("__emutls_v._ZSt11__once_call")};
        return std::ranges::count(bridges, variable) != 0
                   ? reinterpret_cast<void* (*)()>(variable)()
                   : addressOf(r, static_cast<ThreadLocal*>(variable));
    });
}

}  // namespace

void addThreadCalls(Calls& calls) {
    addPosixThreads(calls);
    addStandardThreads(calls);
}

}  // namespace warplens
