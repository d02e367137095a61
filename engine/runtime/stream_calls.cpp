// Streams, events, and the host's ways of waiting for them.
#include "engine/runtime/runtime.h"

namespace warplens {
namespace {

constexpr int greatestPriority = -5;

void createStream(Runtime& runtime, cudaStream_t* result, unsigned flags, int priority = 0) {
    runtime.expectFlags(flags, cudaStreamNonBlocking);
    runtime.give(result, reinterpret_cast<cudaStream_t>(++runtime.lastHandle));
    runtime.streams[*result] = &runtime.timeline.create(
        runtime.caller().device,
        (flags & cudaStreamNonBlocking) != 0 ? Stream::Kind::NonBlocking : Stream::Kind::Blocking);
    runtime.streams[*result]->priority = std::clamp(priority, greatestPriority, 0);
    runtime.story.createsStream(*runtime.streams[*result], static_cast<void*>(result));
}

void createEvent(Runtime& runtime, cudaEvent_t* result, unsigned flags) {
    const bool isUntimed = (flags & cudaEventDisableTiming) != 0;
    runtime.expectFlags(flags, cudaEventBlockingSync | cudaEventDisableTiming |
                                   (isUntimed ? cudaEventInterprocess : 0));
    runtime.give(result, reinterpret_cast<cudaEvent_t>(++runtime.lastHandle));
    runtime.events[*result] = std::make_shared<Event>(Event{flags, runtime.caller().device});
}

void recordEvent(Runtime& runtime, cudaEvent_t handle, cudaStream_t queue) {
    Event& event = runtime.eventOf(handle);
    Stream& stream = runtime.streamOf(queue);
    if (event.device != stream.device) {
        runtime.fail(cudaErrorInvalidResourceHandle,
                     "The event and the stream belong to different GPUs.");
    }
    runtime.submit(stream, [kept = runtime.events[handle]](const Work& /*work*/) {
        kept->time = std::chrono::steady_clock::now();
    });
    runtime.story.marks(handle);
    event.isRecorded = true;
    event.clock = stream.clock;
}

/// All that a stream's next piece of work would wait for.
const Clock& drained(Runtime& runtime, cudaStream_t queue) {
    Stream& stream = runtime.streamOf(queue);
    runtime.submit(stream, [](const Work& /*work*/) {});
    return stream.clock;
}

void query(Runtime& runtime, const Clock& clock) {
    if (!runtime.timeline.isOver(clock)) {
        runtime.threads.yield();
        throw Failure{cudaErrorNotReady};
    }
    runtime.await(clock);
}

void measure(Runtime& runtime, float* milliseconds, cudaEvent_t first, cudaEvent_t second) {
    const Event& start = runtime.eventOf(first);
    const Event& end = runtime.eventOf(second);
    if (!start.isRecorded || !end.isRecorded) {
        runtime.fail(cudaErrorInvalidResourceHandle,
                     "cudaEventRecord has not been called for both of its events.");
    }
    if (((start.flags | end.flags) & cudaEventDisableTiming) != 0) {
        runtime.fail(cudaErrorInvalidResourceHandle,
                     "One of its events was created with cudaEventDisableTiming.");
    }
    if (!runtime.timeline.isOver(end.clock)) {
        throw Failure{cudaErrorNotReady};
    }
    runtime.give(milliseconds,
                 std::chrono::duration<float, std::milli>(end.time - start.time).count());
}

/// Host code that runs in a stream's turn knows what the stream knows.
void callBack(Runtime& runtime, cudaStream_t queue, const std::function<void()>& function) {
    runtime.submit(runtime.streamOf(queue), [&runtime, function](const Work& work) {
        const Clock own = std::exchange(runtime.threads.current().clock, work.clock);
        function();
        runtime.threads.current().clock = own;
    });
}

}  // namespace

void addStreamCalls(Calls& calls) {
    const auto add = [&](std::string_view name, auto body) { addCudaCall(calls, name, body); };
    add("cudaDeviceSynchronize",
        [](Runtime& r) { r.await(r.timeline.submitted(r.caller().device)); });
    add("cudaStreamCreate", [](Runtime& r, cudaStream_t* s) { createStream(r, s, 0); });
    add("cudaStreamCreateWithFlags",
        [](Runtime& r, cudaStream_t* s, unsigned flags) { createStream(r, s, flags); });
    add("cudaStreamCreateWithPriority", [](Runtime& r, cudaStream_t* s, unsigned flags,
                                           int priority) { createStream(r, s, flags, priority); });
    add("cudaStreamGetPriority", [](Runtime& r, cudaStream_t s, int* priority) {
        r.give(priority, r.streamOf(s).priority);
    });
    add("cudaStreamGetFlags", [](Runtime& r, cudaStream_t s, unsigned* flags) {
        r.give(flags, r.streamOf(s).kind == Stream::Kind::NonBlocking ? cudaStreamNonBlocking : 0);
    });
    add("cudaDeviceGetStreamPriorityRange", [](Runtime& r, int* least, int* greatest) {
        r.giveIfWanted(least, 0);
        r.giveIfWanted(greatest, greatestPriority);
    });
    add("cudaStreamDestroy", [](Runtime& r, cudaStream_t s) {
        if (r.streams.erase(s) == 0) {
            throw Failure{cudaErrorInvalidResourceHandle, kinds::apiError,
                          wording::badHandle(r.callName, "stream")};
        }
    });
    add("cudaStreamGetDevice",
        [](Runtime& r, cudaStream_t s, int* device) { r.give(device, r.streamOf(s).device); });
    add("cudaStreamIsCapturing", [](Runtime& r, cudaStream_t, cudaStreamCaptureStatus* status) {
        r.give(status, cudaStreamCaptureStatusNone);
    });
    add("cudaStreamSynchronize", [](Runtime& r, cudaStream_t s) { r.await(Clock(drained(r, s))); });
    add("cudaStreamQuery",
        [](Runtime& r, cudaStream_t s) { query(r, Clock(r.streamOf(s).clock)); });
    add("cudaStreamWaitEvent", [](Runtime& r, cudaStream_t s, cudaEvent_t e, unsigned flags) {
        r.expectFlags(flags, cudaEventWaitExternal);
        r.streamOf(s).clock.join(r.eventOf(e).clock);
        r.story.queues(r.streamOf(s));
        r.story.marks(e);
    });
    add("cudaLaunchHostFunc", [](Runtime& r, cudaStream_t s, void (*function)(void*), void* data) {
        if (function == nullptr) {
            r.fail(cudaErrorInvalidValue, "It is given no function.");
        }
        callBack(r, s, [=] { function(data); });
    });
    add("cudaStreamAddCallback",
        [](Runtime& r, cudaStream_t s, void (*function)(cudaStream_t, cudaError_t, void*),
           void* data, unsigned flags) {
            r.expectFlags(flags, 0);
            callBack(r, s, [=] { function(s, cudaSuccess, data); });
        });
    add("cudaEventCreate", [](Runtime& r, cudaEvent_t* e) { createEvent(r, e, 0); });
    add("cudaEventCreateWithFlags",
        [](Runtime& r, cudaEvent_t* e, unsigned flags) { createEvent(r, e, flags); });
    add("cudaEventDestroy", [](Runtime& r, cudaEvent_t e) {
        r.eventOf(e);
        r.events.erase(e);
    });
    add("cudaEventRecord", [](Runtime& r, cudaEvent_t e, cudaStream_t s) { recordEvent(r, e, s); });
    add("cudaEventRecordWithFlags",
        [](Runtime& r, cudaEvent_t e, cudaStream_t s) { recordEvent(r, e, s); });
    add("cudaEventSynchronize",
        [](Runtime& r, cudaEvent_t e) { r.await(Clock(r.eventOf(e).clock)); });
    add("cudaEventQuery", [](Runtime& r, cudaEvent_t e) { query(r, Clock(r.eventOf(e).clock)); });
    add("cudaEventElapsedTime", [](Runtime& r, float* ms, cudaEvent_t start, cudaEvent_t end) {
        measure(r, ms, start, end);
    });
}

}  // namespace warplens
