#include "engine/runtime/runtime.h"

#include "engine/model/incomplete.h"

#include <fmt/format.h>

namespace warplens {
namespace {

/// So many failures come only from a loop that they keep from ending.
constexpr uint64_t mostFailures = 100'000;

/// Nothing may unwind into the program, which would catch it or lose its place.
void endingRunIfIncomplete(Reporter& reporter, const std::function<void()>& work) {
    try {
        work();
    } catch (const Incomplete& reason) {
        reporter.finish(reason.status, reason.what());
    } catch (const std::bad_alloc&) {
        reporter.finish(Status::Stopped, "This computer has too little memory for the run.");
    }
}

}  // namespace

Runtime::Runtime(const Request& asked, const Translation& host, Launcher& gpus, Reporter& results)
    : request(asked), launcher(gpus), reporter(results), sites(host),
      threads([this] { deadlock(); }), timeline(threads, reporter.findings),
      memory(sites, threads, timeline, launcher.allocations, reporter.findings),
      story(request.wantsHostStory && request.purpose == Purpose::Run, sites, threads, memory,
            reporter) {}

cudaError_t Runtime::call(std::string_view name, const std::function<void()>& body) {
    callName = name;
    cudaError_t result = cudaSuccess;
    story.beginCall(name, caller().device);
    endingRunIfIncomplete(reporter, [&] {
        try {
            if (faultIsKnown) {
                throw Failure{fault};
            }
            body();
        } catch (Failure& failure) {
            result = failure.code;
            record(failure);
        }
    });
    story.endCall(result == cudaSuccess || result == cudaErrorNotReady ? "" : errorText(result),
                  caller().device);
    reporter.update();
    return result;
}

void Runtime::record(Failure& failure) {
    if (failure.code == cudaErrorNotReady) {
        return;
    }
    caller().lastError = failure.code;
    // A call on what an earlier failure never made, or after a fault, is no new mistake.
    if (!failure.kind.empty() && fault == cudaSuccess) {
        const bool dependsOnUse =
            failure.kind == kinds::apiError || failure.kind == kinds::invalidLaunch;
        const bool isSeen = dependsOnUse && sites[threads.site].usesResult;
        Finding& finding = reporter.findings.add(
            failure.kind, isSeen ? Severity::Warning : Severity::Error, place(), failure.words);
        if (failure.kind == kinds::invalidLaunch && finding.launch < 0) {
            finding.launch = static_cast<int32_t>(reporter.launchCount() - 1);
        }
        if (dependsOnUse && !isSeen) {
            caller().unseen.insert(&finding);
        }
    }
    if (++failures == mostFailures && reporter.findings.errorCount() != 0) {
        reporter.finish(Status::Stopped,
                        fmt::format("CUDA calls kept failing, {} times, the last on line {}.",
                                    failures, place().line));
    }
}

cudaError_t Runtime::lastError(bool clears) {
    Caller& own = caller();
    const cudaError_t error = faultIsKnown ? fault : own.lastError;
    if (sites[threads.site].usesResult) {
        for (Finding* finding : own.unseen) {
            finding->severity = Severity::Warning;
        }
    }
    if (clears) {
        own.unseen.clear();
        own.lastError = cudaSuccess;
    }
    return error;
}

void Runtime::fail(cudaError_t code, std::string_view why) const {
    throw Failure{code, kinds::apiError, wording::callFails(callName, errorText(code), why)};
}

void Runtime::refuse(std::string_view deed) {
    reporter.finish(Status::Unsupported, fmt::format("Line {} {}, which warplens does not support.",
                                                     place().line, deed));
}

Buffer Runtime::argument(size_t number, const void* pointer) const {
    return memory.locate(reinterpret_cast<uint64_t>(pointer), sites.nameOf(threads.site, number));
}

void Runtime::expectResult(void* result, uint64_t bytes) {
    const auto address = reinterpret_cast<uint64_t>(result);
    const Buffer buffer = memory.locate(address);
    if (buffer.kind == Buffer::Kind::Null) {
        fail(cudaErrorInvalidValue,
             "It stores its result through a pointer, and that pointer is "
             "null or was never set. An & may be missing before the variable.");
    }
    if (buffer.kind != Buffer::Kind::Device && !buffer.freed) {
        memory.markSet(buffer, address, std::min(bytes, buffer.room(address)));
    }
}

int Runtime::checkedDevice(int device) const {
    if (device < 0 || std::cmp_greater_equal(device, request.gpus)) {
        throw Failure{cudaErrorInvalidDevice, kinds::apiError,
                      wording::noSuchDevice(callName, device, request.gpus)};
    }
    return device;
}

void Runtime::expectFlags(unsigned given, unsigned known) const {
    if ((given & ~known) != 0) {
        fail(cudaErrorInvalidValue, known == 0 ? "Its flags must be 0." : "It has no such flag.");
    }
}

Stream& Runtime::streamOf(cudaStream_t handle) {
    const int device = caller().device;
    if (handle == cudaStreamPerThread || (handle == nullptr && hasPerThreadDefault)) {
        Stream*& own = caller().ownStreams[device];
        tracksUses = true;
        return *(own = own != nullptr ? own : &timeline.create(device, Stream::Kind::Blocking));
    }
    if (handle == nullptr || handle == cudaStreamLegacy) {
        return timeline.legacy(device);
    }
    const auto found = streams.find(handle);
    if (found == streams.end()) {
        throw Failure{cudaErrorInvalidResourceHandle, kinds::apiError,
                      wording::badHandle(callName, "stream")};
    }
    return *found->second;
}

Event& Runtime::eventOf(cudaEvent_t handle) {
    const auto found = events.find(handle);
    if (found == events.end()) {
        throw Failure{cudaErrorInvalidResourceHandle, kinds::apiError,
                      wording::badHandle(callName, "event")};
    }
    return *found->second;
}

Program& Runtime::program() {
    Program& loaded = launcher.program(caller().device);
    if (loadedDevices.insert(caller().device).second) {
        for (const auto& [address, registration] : registered) {
            loaded.shareWithHost(registration.symbol, const_cast<void*>(address));
        }
    }
    return loaded;
}

Allocation& Runtime::variableOf(const void* symbol) {
    const auto found = registered.find(symbol);
    Allocation* variable =
        found == registered.end() ? nullptr : program().variable(found->second.symbol);
    if (variable == nullptr) {
        throw Failure{cudaErrorInvalidSymbol, kinds::apiError, wording::notASymbol(callName)};
    }
    return *variable;
}

const Kernel& Runtime::kernelOf(const void* stub) {
    const auto found = registered.find(stub);
    const Kernel* kernel =
        found == registered.end() ? nullptr : program().kernel(found->second.symbol);
    if (kernel == nullptr) {
        fail(cudaErrorInvalidResourceHandle, "What it is given is not a __global__ function.");
    }
    return *kernel;
}

void Runtime::submit(Stream& stream, std::function<void(const Work&)> job, bool mayWait) {
    memory.heap.clearances.revoke();
    timeline.submit(
        stream,
        [this, job = std::move(job)](const Work& work) {
            if (fault == cudaSuccess) {
                endingRunIfIncomplete(reporter, [&] { job(work); });
            }
        },
        mayWait);
    story.queues(stream, stream.clock.latest(stream.number));
}

void Runtime::await(const Clock& clock) {
    const std::string_view name = callName;
    timeline.await(clock);
    story.awaits(clock);
    callName = name;
    launcher.flushOutput();
    if (fault != cudaSuccess) {
        faultIsKnown = true;
        throw Failure{fault};
    }
}

void Runtime::deadlock() {
    threads.current().site = threads.site;
    std::vector<Place> places;
    for (const HostThread* thread : threads.alive) {
        places.push_back(sites.placeOf(thread->site));
    }
    // Main mostly waits only to join the others.
    const Place last = places.back();
    reporter.findings.add(kinds::hang, Severity::Error, last, wording::hostDeadlock(places));
    reporter.finish(Status::Stopped, "The program can never end.");
}

}  // namespace warplens
