// All that a whole program runs on: its host's memory and threads, and the CUDA runtime.
#pragma once

#include "engine/checks/call_wording.h"
#include "engine/host/call_table.h"
#include "engine/runtime/host_recorder.h"
#include "engine/runtime/launcher.h"

#include <driver_types.h>

namespace warplens {

/// Thrown by a CUDA call that fails.
struct Failure {
    cudaError_t code;
    /// Empty where the failure only follows from an earlier finding, or is no mistake.
    std::string_view kind;
    Words words;
};

struct Event {
    unsigned flags = 0;
    int device = 0;
    bool isRecorded = false;
    Clock clock;
    std::chrono::steady_clock::time_point time;
};

/// What CUDA keeps for each host thread.
struct Caller {
    int device = 0;
    cudaError_t lastError = cudaSuccess;
    /// The failures since the program last asked for the last error.
    std::set<Finding*> unseen;
    std::vector<std::pair<Shape, cudaStream_t>> configurations;
    std::map<int, Stream*> ownStreams;
};

/// A kernel or a variable, as host code names it.
struct Registration {
    std::string symbol;
    uint64_t sharedLimit = limits::sharedBytes;
};

struct BlasHandle {
    cudaStream_t stream = nullptr;
    bool hasScalarsOnDevice = false;
};

/// The state of the program's mutexes, condition variables and barriers, by their addresses.
struct WaitObject {
    const HostThread* owner = nullptr;
    /// A mutex's depth, or the threads that have come to a barrier.
    uint32_t count = 0;
    uint32_t expected = 0;
    uint64_t round = 0;
    /// Those that wait for a condition, and have not been woken.
    std::list<const HostThread*> sleepers;
    Clock clock;
};

class Runtime {
public:
    static constexpr uint64_t deviceBytes = uint64_t{16} << 30;

    Runtime(const Request& asked, const Translation& host, Launcher& gpus, Reporter& results);

    /// Runs the body of a CUDA call, and gives its error code. The body may throw Failure.
    cudaError_t call(std::string_view name, const std::function<void()>& body);
    /// The program asks for the last error.
    cudaError_t lastError(bool clears);
    [[noreturn]] void fail(cudaError_t code, std::string_view why) const;
    /// Ends the run. `deed` goes on from "Line 7": "calls cudaGraphCreate".
    [[noreturn]] void refuse(std::string_view deed);

    Caller& caller() { return callers[threads.current().number]; }
    [[nodiscard]] Place place() const { return sites.placeOf(threads.site); }
    /// What the current call's argument points to.
    [[nodiscard]] Buffer argument(size_t number, const void* pointer) const;
    /// For a result that the call stores through its argument.
    template <typename Value, typename Given> void give(Value* result, Given value) {
        expectResult(static_cast<void*>(result), sizeof(Value));
        *result = value;
    }
    template <typename Value, typename Given> void giveIfWanted(Value* result, Given value) {
        if (result != nullptr) {
            give(result, value);
        }
    }
    void expectResult(void* result, uint64_t bytes);

    // These throw Failure where there is no such thing.
    [[nodiscard]] int checkedDevice(int device) const;
    void expectFlags(unsigned given, unsigned known) const;
    Stream& streamOf(cudaStream_t handle);
    Event& eventOf(cudaEvent_t handle);
    Allocation& variableOf(const void* symbol);
    const Kernel& kernelOf(const void* stub);

    /// Work after a kernel's fault is dropped.
    void submit(Stream& stream, std::function<void(const Work&)> job, bool mayWait = false);
    /// The host waits for the GPU, and so learns of a fault.
    void await(const Clock& clock);
    /// Device code for the current GPU.
    Program& program();

    const Request& request;
    Launcher& launcher;
    Reporter& reporter;
    HostSites sites;
    Threads threads;
    Timeline timeline;
    HostMemory memory;
    HostRecorder story;

    std::string_view callName;
    /// Null streams mean each thread's own, as with nvcc --default-stream per-thread.
    bool hasPerThreadDefault = false;
    /// Work can overlap other work or the host's own accesses, so what it touches is kept.
    bool tracksUses = false;
    /// Of a kernel that has stopped, from which the GPU never recovers.
    cudaError_t fault = cudaSuccess;
    bool faultIsKnown = false;
    uint64_t failures = 0;
    /// Null pointers may follow from it.
    bool hasFailedAllocation = false;
    /// A copy has run over what may be a pointer, so a crash may follow from it.
    bool hasOverwrittenPointer = false;
    /// Of the latest launch that printed.
    Place printingLaunch;

    std::map<const void*, Registration> registered;
    std::map<cudaStream_t, Stream*> streams;
    std::map<cudaEvent_t, std::shared_ptr<Event>> events;
    std::map<const void*, BlasHandle> blasHandles;
    std::map<cudaLimit, size_t> deviceLimits;
    unsigned deviceFlags = 0;
    cudaFuncCache cachePreference = cudaFuncCachePreferNone;
    /// Handles are never used twice.
    uint64_t lastHandle = 0x1000;

    std::map<const void*, WaitObject> waitObjects;
    uint64_t endlessRounds = 0;
    uint64_t errorsAtLastRound = 0;

private:
    void record(Failure& failure);
    [[noreturn]] void deadlock();

    std::map<uint32_t, Caller> callers;
    std::set<int> loadedDevices;
};

using Calls = CallTable<Runtime>;

/// Adds a function of the CUDA runtime, whose body gives nothing and may throw Failure.
template <typename Body> void addCudaCall(Calls& calls, std::string_view name, Body /*body*/) {
    static std::string_view ownName;
    ownName = name;
    [&]<typename... Arguments>(void (Body::*)(Runtime&, Arguments...) const) {
        calls.add(name, [](Runtime& runtime, Arguments... arguments) {
            return runtime.call(ownName, [&] { Body{}(runtime, arguments...); });
        });
    }(&Body::operator());
}

const Calls& allCalls();

// One file for each family.
void addAllocationCalls(Calls& calls);
void addBlasCalls(Calls& calls);
void addCopyCalls(Calls& calls);
void addDeviceCalls(Calls& calls);
void addErrorCalls(Calls& calls);
void addLaunchCalls(Calls& calls);
void addStreamCalls(Calls& calls);
void addLibraryCalls(Calls& calls);
void addProbeCalls(Calls& calls);
void addThreadCalls(Calls& calls);

std::string_view errorText(cudaError_t code);

}  // namespace warplens
