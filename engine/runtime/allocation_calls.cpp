// cudaMalloc and its kin.
#include "engine/model/incomplete.h"
#include "engine/runtime/cuda12.h"
#include "engine/runtime/runtime.h"

#include <fmt/format.h>

namespace warplens {
namespace {

constexpr uint64_t rowAlignment = 512;
constexpr uint64_t allocationAlignment = 256;

uint64_t freeBytes(Runtime& runtime) {
    return Runtime::deviceBytes - runtime.launcher.allocations.bytesInUse(runtime.caller().device);
}

void allocate(Runtime& runtime, void** result, uint64_t bytes, Allocation::Kind kind) {
    // Where the result cannot be stored, the program's pointer stays as it was.
    const bool hadFailed = std::exchange(runtime.hasFailedAllocation, true);
    runtime.give(result, nullptr);
    runtime.hasFailedAllocation = hadFailed;
    if (const uint64_t available = freeBytes(runtime); bytes > available) {
        runtime.hasFailedAllocation = true;
        throw Failure{cudaErrorMemoryAllocation, kinds::apiError,
                      wording::outOfMemory(runtime.callName, bytes, available)};
    }
    if (bytes > Allocations::largest) {
        throw Incomplete(Status::Unsupported,
                         fmt::format("Line {} allocates {} bytes; warplens handles arrays of up "
                                     "to 4 GB.",
                                     runtime.place().line, bytes));
    }
    if (bytes == 0) {
        return;
    }
    Allocations& allocations = runtime.launcher.allocations;
    const int device = runtime.caller().device;
    Allocation* allocation = nullptr;
    if (kind == Allocation::Kind::Device) {
        allocation = &allocations.add(kind, device, bytes, Storage::Start::Unset);
    } else {
        HeapBlock* block = runtime.memory.heap.allocate(
            bytes, allocationAlignment, HeapBlock::Family::Cuda, runtime.threads.site);
        if (block == nullptr) {
            throw std::bad_alloc();
        }
        allocation = block->allocation = &allocations.adopt(
            kind, device, reinterpret_cast<void*>(block->start), bytes, Storage::Start::Unset);
    }
    allocation->made = runtime.place();
    allocation->name = runtime.sites.nameOf(runtime.threads.site, 0);
    *result = reinterpret_cast<void*>(allocation->address);
    runtime.story.allocates(result);
}

void discard(Runtime& runtime, Allocation& allocation) {
    runtime.timeline.forget(allocation);
    runtime.launcher.allocations.release(allocation, runtime.place());
    if (HeapBlock* block = runtime.memory.heap.near(allocation.address)) {
        runtime.memory.heap.release(*block, runtime.threads.site);
    }
}

/// `way` is cudaFree or cudaFreeHost. Without a stream, it waits for the GPU.
void release(Runtime& runtime, void* pointer, std::string_view way, Stream* stream = nullptr) {
    if (pointer == nullptr) {
        return;
    }
    const auto address = reinterpret_cast<uint64_t>(pointer);
    const Buffer buffer = runtime.argument(0, pointer);
    runtime.story.uses(buffer, address, 0, false, false);
    const std::string_view rightWay = runtime.memory.wayToFree(buffer);
    if (rightWay != way || buffer.freed || buffer.start != address) {
        if (buffer.allocation != nullptr) {
            buffer.allocation->isAbandoned = true;
        }
        throw Failure{cudaErrorInvalidValue, kinds::invalidFree,
                      wording::wrongFree(runtime.callName, rightWay, buffer, address)};
    }
    if (stream == nullptr) {
        runtime.await(runtime.timeline.submitted(-1));
    } else {
        const Overlap how{
            .who = "a cudaFreeAsync", .writes = true, .call = runtime.place(), .frees = true};
        runtime.submit(*stream, [&](const Work& work) {
            runtime.timeline.use(work, *buffer.allocation, buffer.name, how, {{0, buffer.size}});
        });
        runtime.threads.waitUntil([&] { return runtime.timeline.isOver(stream->clock); });
    }
    discard(runtime, *buffer.allocation);
}

void allocatePitched(Runtime& runtime, void** result, size_t* pitch, uint64_t width,
                     uint64_t rows) {
    const uint64_t rowBytes = (width + rowAlignment - 1) / rowAlignment * rowAlignment;
    uint64_t bytes = 0;
    allocate(runtime, result, __builtin_mul_overflow(rowBytes, rows, &bytes) ? UINT64_MAX : bytes,
             Allocation::Kind::Device);
    runtime.give(pitch, rowBytes);
}

bool isRegistered(Runtime& runtime, const Buffer& buffer) {
    const HeapBlock* block = runtime.memory.heap.near(buffer.start);
    return buffer.kind == Buffer::Kind::Pinned && !buffer.freed &&
           (block == nullptr || block->family != HeapBlock::Family::Cuda);
}

void registerHost(Runtime& runtime, void* pointer, size_t bytes) {
    const auto address = reinterpret_cast<uint64_t>(pointer);
    const Buffer buffer = runtime.argument(0, pointer);
    HeapBlock* block = runtime.memory.heap.near(address);
    if (buffer.allocation != nullptr) {
        runtime.fail(isRegistered(runtime, buffer) ? cudaErrorHostMemoryAlreadyRegistered
                                                   : cudaErrorInvalidValue,
                     "CUDA knows this memory already.");
    }
    if (pointer == nullptr || bytes == 0 || buffer.freed || bytes > buffer.room(address)) {
        runtime.fail(cudaErrorInvalidValue, "The range is not inside one live host array.");
    }
    Allocation& allocation = runtime.launcher.allocations.adopt(
        Allocation::Kind::Pinned, runtime.caller().device, pointer, bytes, Storage::Start::Zeroed);
    allocation.made = runtime.place();
    allocation.name = buffer.name;
    if (block != nullptr) {
        block->allocation = &allocation;
        runtime.memory.heap.clearances.revoke();
    } else {
        runtime.memory.declareSpecial(address, bytes, false);
    }
}

void unregisterHost(Runtime& runtime, void* pointer) {
    const Buffer buffer = runtime.argument(0, pointer);
    if (!isRegistered(runtime, buffer) ||
        buffer.allocation->address != reinterpret_cast<uint64_t>(pointer)) {
        runtime.fail(buffer.kind == Buffer::Kind::Pinned && !buffer.freed
                         ? cudaErrorInvalidValue
                         : cudaErrorHostMemoryNotRegistered,
                     "cudaHostRegister was not given this pointer.");
    }
    runtime.await(runtime.timeline.submitted(-1));
    runtime.timeline.forget(*buffer.allocation);
    runtime.launcher.allocations.forget(*buffer.allocation);
    if (HeapBlock* block = runtime.memory.heap.near(buffer.start)) {
        block->allocation = nullptr;
        block->markSet(buffer.start, buffer.size);
    }
}

void describePointer(Runtime& runtime, PointerAttributes* result, const void* pointer) {
    const Buffer buffer = runtime.argument(1, pointer);
    PointerAttributes attributes{cudaMemoryTypeUnregistered, cudaInvalidDeviceId};
    if (buffer.allocation != nullptr && !buffer.freed) {
        const cudaMemoryType shared =
            buffer.kind == Buffer::Kind::Managed ? cudaMemoryTypeManaged : cudaMemoryTypeHost;
        attributes.type = buffer.kind == Buffer::Kind::Device ? cudaMemoryTypeDevice : shared;
        attributes.device = buffer.allocation->device;
        attributes.devicePointer = const_cast<void*>(pointer);
    }
    if (buffer.kind != Buffer::Kind::Device) {
        attributes.hostPointer = const_cast<void*>(pointer);
    }
    runtime.give(result, attributes);
}

/// Hints about where managed memory should be change no result. Some computers take them for any
/// host memory.
void takeHint(Runtime& runtime, const void* pointer, size_t bytes, cudaMemLocation location) {
    const Buffer buffer = runtime.argument(0, pointer);
    if (buffer.kind == Buffer::Kind::Device || buffer.kind == Buffer::Kind::Null) {
        runtime.fail(cudaErrorInvalidValue, "It takes memory from cudaMallocManaged.");
    }
    if (bytes == 0 || bytes > buffer.room(reinterpret_cast<uint64_t>(pointer))) {
        runtime.fail(cudaErrorInvalidValue, "The range is empty, or ends after its array.");
    }
    if (location.type == cudaMemLocationTypeDevice) {
        std::ignore = runtime.checkedDevice(location.id);
    }
}

void resetDevice(Runtime& runtime) {
    const int device = runtime.caller().device;
    runtime.await(runtime.timeline.submitted(device));
    for (auto& [address, allocation] : runtime.launcher.allocations) {
        const HeapBlock* block = runtime.memory.heap.near(address);
        const bool isCudas = !allocation.hostCanTouch() ||
                             (block != nullptr && block->family == HeapBlock::Family::Cuda);
        if (allocation.device == device && !allocation.freed && !allocation.type && isCudas) {
            discard(runtime, allocation);
        }
    }
    runtime.program().resetVariables();
    std::erase_if(runtime.streams,
                  [&](const auto& entry) { return entry.second->device == device; });
    std::erase_if(runtime.events,
                  [&](const auto& entry) { return entry.second->device == device; });
    std::erase_if(runtime.launcher.peers, [&](const auto& pair) { return pair.first == device; });
}

}  // namespace

void addAllocationCalls(Calls& calls) {
    const auto add = [&](std::string_view name, auto body) { addCudaCall(calls, name, body); };
    add("cudaMalloc",
        [](Runtime& r, void** p, size_t n) { allocate(r, p, n, Allocation::Kind::Device); });
    add("cudaMallocAsync", [](Runtime& r, void** p, size_t n, cudaStream_t stream) {
        r.streamOf(stream);
        allocate(r, p, n, Allocation::Kind::Device);
    });
    add("cudaMallocManaged", [](Runtime& r, void** p, size_t n, unsigned flags) {
        if (flags != cudaMemAttachGlobal && flags != cudaMemAttachHost) {
            r.fail(cudaErrorInvalidValue, "Its flag is cudaMemAttachGlobal or cudaMemAttachHost.");
        }
        allocate(r, p, n, Allocation::Kind::Managed);
    });
    add("cudaMallocHost",
        [](Runtime& r, void** p, size_t n) { allocate(r, p, n, Allocation::Kind::Pinned); });
    add("cudaHostAlloc", [](Runtime& r, void** p, size_t n, unsigned flags) {
        r.expectFlags(flags,
                      cudaHostAllocPortable | cudaHostAllocMapped | cudaHostAllocWriteCombined);
        allocate(r, p, n, Allocation::Kind::Pinned);
    });
    add("cudaMallocPitch", [](Runtime& r, void** p, size_t* pitch, size_t width, size_t height) {
        allocatePitched(r, p, pitch, width, height);
    });
    add("cudaMalloc3D", [](Runtime& r, cudaPitchedPtr* result, cudaExtent extent) {
        r.give(result, cudaPitchedPtr{nullptr, 0, extent.width, extent.height});
        allocatePitched(r, &result->ptr, &result->pitch, extent.width,
                        extent.height * extent.depth);
    });
    add("cudaFree", [](Runtime& r, void* p) { release(r, p, "cudaFree"); });
    add("cudaFreeAsync", [](Runtime& r, void* p, cudaStream_t stream) {
        release(r, p, "cudaFree", &r.streamOf(stream));
    });
    add("cudaFreeHost", [](Runtime& r, void* p) { release(r, p, "cudaFreeHost"); });
    add("cudaHostRegister", [](Runtime& r, void* p, size_t n, unsigned flags) {
        r.expectFlags(flags, cudaHostRegisterPortable | cudaHostRegisterMapped |
                                 cudaHostRegisterIoMemory | cudaHostRegisterReadOnly);
        registerHost(r, p, n);
    });
    add("cudaHostUnregister", [](Runtime& r, void* p) { unregisterHost(r, p); });
    add("cudaHostGetDevicePointer", [](Runtime& r, void** result, void* p, unsigned flags) {
        r.expectFlags(flags, 0);
        if (r.argument(1, p).kind != Buffer::Kind::Pinned) {
            r.fail(cudaErrorInvalidValue,
                   "It takes memory from cudaHostAlloc or cudaHostRegister.");
        }
        r.give(result, p);
    });
    add("cudaPointerGetAttributes", [](Runtime& r, PointerAttributes* result, const void* p) {
        describePointer(r, result, p);
    });
    add("cudaMemGetInfo", [](Runtime& r, size_t* available, size_t* total) {
        r.giveIfWanted(available, freeBytes(r));
        r.giveIfWanted(total, Runtime::deviceBytes);
    });
    add("cudaDeviceReset", [](Runtime& r) { resetDevice(r); });
    add("cudaMemPrefetchAsync",
        [](Runtime& r, const void* p, size_t n, cudaMemLocation to) { takeHint(r, p, n, to); });
    add("cudaMemAdvise",
        [](Runtime& r, const void* p, size_t n, cudaMemoryAdvise advice, cudaMemLocation at) {
            const bool namesDevice =
                advice == cudaMemAdviseSetPreferredLocation || advice >= cudaMemAdviseSetAccessedBy;
            takeHint(r, p, n, namesDevice ? at : cudaMemLocation{cudaMemLocationTypeHost});
        });
    add("cudaStreamAttachMemAsync", [](Runtime& r, cudaStream_t stream, const void* p) {
        r.streamOf(stream);
        if (r.argument(1, p).kind == Buffer::Kind::Device) {
            r.fail(cudaErrorInvalidValue, "It takes memory from cudaMallocManaged.");
        }
    });
}

}  // namespace warplens
