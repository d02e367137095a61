// cudaMemcpy, cudaMemset and their kin.
#include "engine/checks/untouched.h"
#include "engine/model/incomplete.h"
#include "engine/runtime/transfer.h"

#include <fmt/format.h>

namespace warplens {
namespace {

using Kind = Buffer::Kind;

constexpr std::array<std::string_view, 4> directionNames{
    "cudaMemcpyHostToHost", "cudaMemcpyHostToDevice", "cudaMemcpyDeviceToHost",
    "cudaMemcpyDeviceToDevice"};

CopyEnd symbolEnd(Runtime& runtime, const void* symbol, uint64_t offset, uint64_t bytes) {
    const Allocation& variable = runtime.variableOf(symbol);
    return {runtime.memory.locate(variable.address), variable.address + offset, bytes};
}

/// For a mistake that hardware lets pass.
void complain(Runtime& runtime, std::string_view kind, Words words) {
    if (runtime.fault == cudaSuccess) {
        runtime.reporter.findings.add(kind, Severity::Error, runtime.place(), std::move(words));
    }
}

void checkEnd(Runtime& runtime, const CopyEnd& end) {
    const std::string_view call = runtime.callName;
    if (end.buffer.kind == Kind::Null) {
        throw Failure{cudaErrorInvalidValue, runtime.hasFailedAllocation ? "" : kinds::nullPointer,
                      wording::nullArgument(call, end)};
    }
    if (end.buffer.kind == Kind::Symbol) {
        throw Failure{cudaErrorInvalidValue, kinds::badCopy, wording::notDeviceMemory(call, end)};
    }
    if (end.buffer.freed && end.buffer.allocation != nullptr) {
        throw Failure{cudaErrorInvalidValue, kinds::useAfterFree,
                      wording::freedArgument(call, end)};
    }
    if (end.buffer.freed) {
        complain(runtime, kinds::useAfterFree, wording::freedArgument(call, end));
    }
}

void checkDirection(Runtime& runtime, const Transfer& transfer, cudaMemcpyKind direction) {
    if (direction == cudaMemcpyDefault) {
        return;
    }
    if (static_cast<size_t>(direction) >= directionNames.size()) {
        runtime.fail(cudaErrorInvalidMemcpyDirection, "Its direction is none of cudaMemcpyKind's.");
    }
    const auto bitOf = [](const CopyEnd* end) { return end->isSource ? 2U : 1U; };
    unsigned fitting = 0;
    const CopyEnd* onHost = nullptr;
    const CopyEnd* onDevice = nullptr;
    for (const CopyEnd* end : transfer.ends()) {
        const bool saysDevice = (direction & bitOf(end)) != 0;
        const bool isDevice = end->buffer.kind == Kind::Device;
        fitting |= isDevice || (saysDevice && end->buffer.allocation != nullptr) ? bitOf(end) : 0;
        onHost = saysDevice && end->buffer.allocation == nullptr ? end : onHost;
        onDevice = !saysDevice && isDevice ? end : onDevice;
    }
    // What a kernel has written is due to come back; anything else is on its way to the GPU.
    const bool fetchesResult = std::ranges::any_of(transfer.ends(), [](const CopyEnd* end) {
        return end->buffer.allocation != nullptr && end->buffer.allocation->lastWriter;
    });
    const size_t crossing = fetchesResult ? cudaMemcpyDeviceToHost : cudaMemcpyHostToDevice;
    const size_t meant = fitting == cudaMemcpyDeviceToDevice ? fitting : crossing;
    const auto words = [&](const CopyEnd& end) {
        return fitting == 0
                   ? wording::notDeviceMemory(runtime.callName, end)
                   : wording::wrongDirection(runtime.callName, directionNames.at(direction),
                                             directionNames.at(fitting), end,
                                             directionNames.at(meant));
    };
    if (onHost != nullptr) {
        runtime.story.blames(onHost->address, Misuse::OnHost);
        throw Failure{cudaErrorInvalidValue, kinds::badCopy, words(*onHost)};
    }
    if (onDevice != nullptr) {
        runtime.story.blames(onDevice->address, Misuse::OnGpu);
        complain(runtime, kinds::badCopy, words(*onDevice));
    }
}

void check(Runtime& runtime, const Transfer& transfer, cudaMemcpyKind direction) {
    const std::string_view call = runtime.callName;
    for (const CopyEnd* end : transfer.ends()) {
        checkEnd(runtime, *end);
    }
    for (const CopyEnd* end : transfer.ends()) {
        if (end->pitch < transfer.width && transfer.rows > 1) {
            runtime.story.blames(end->address, Misuse::Other);
            throw Failure{transfer.from ? cudaErrorInvalidPitchValue : cudaErrorInvalidValue,
                          kinds::badCopy, wording::pitchTooSmall(call, *end, transfer.width)};
        }
    }
    if (transfer.from) {
        checkDirection(runtime, transfer, direction);
    } else if (transfer.to.buffer.allocation == nullptr) {
        runtime.story.blames(transfer.to.address, Misuse::OnHost);
        throw Failure{cudaErrorInvalidValue, kinds::badCopy,
                      wording::notDeviceMemory(call, transfer.to)};
    }
    for (const bool isCudas : {true, false}) {
        for (const CopyEnd* end : transfer.ends()) {
            const uint64_t bytes = transfer.reach(*end);
            if ((end->buffer.allocation != nullptr) != isCudas || end->buffer.freed ||
                bytes <= end->buffer.room(end->address)) {
                continue;
            }
            runtime.story.blames(end->address, Misuse::TooShort);
            if (isCudas) {
                throw Failure{cudaErrorInvalidValue, kinds::badCopy,
                              wording::pastTheEnd(call, *end, bytes)};
            }
            complain(runtime, kinds::badCopy, wording::pastTheEnd(call, *end, bytes));
            runtime.hasOverwrittenPointer |= !end->isSource && end->buffer.mayBePointerItself();
        }
    }
}

void carryOut(Runtime& runtime, const Transfer& transfer, const Work& work, const Overlap& how) {
    const CopyEnd& to = transfer.to;
    recordUses(runtime, transfer, work, how);
    for (uint64_t row = 0; row < transfer.rows; ++row) {
        const uint64_t target = to.address + row * to.pitch;
        const uint64_t bytes =
            to.buffer.freed ? 0 : std::min(transfer.width, to.buffer.room(target));
        if (!transfer.from) {
            std::memset(HostMemory::bytesOf(to.buffer, target), transfer.value, bytes);
            runtime.memory.markSet(to.buffer, target, bytes);
            continue;
        }
        const CopyEnd& from = *transfer.from;
        const uint64_t source = from.address + row * from.pitch;
        const uint64_t there = std::min(bytes, from.buffer.room(source));
        runtime.memory.move(to.buffer, target, from.buffer, source, there, how.call);
        runtime.memory.markSet(to.buffer, target + there, bytes - there);
    }
    if (to.buffer.allocation != nullptr) {
        to.buffer.allocation->filled = how.call;
    }
    if (transfer.from && to.buffer.kind == Kind::Device &&
        transfer.from->buffer.kind != Kind::Device) {
        to.buffer.allocation->hostTwinBytes = transfer.from->buffer.size;
    }
    if (transfer.from && transfer.rows == 1 && transfer.from->buffer.kind == Kind::Device &&
        to.buffer.kind != Kind::Device) {
        const CopyEnd& from = *transfer.from;
        noteUntouched(runtime.reporter.findings, *from.buffer.allocation,
                      from.address - from.buffer.start, transfer.width, how.call);
    }
}

void copy(Runtime& runtime, void* to, const void* from, size_t bytes, cudaMemcpyKind direction,
          Queue queue = {}, size_t sourceArgument = 1) {
    perform(runtime,
            {endOf(runtime, 0, to, bytes), endOf(runtime, sourceArgument, from, bytes), bytes},
            direction, queue);
}

void copyBox(Runtime& runtime, const cudaMemcpy3DParms* given, Queue queue) {
    if (given == nullptr) {
        runtime.fail(cudaErrorInvalidValue, "It is given no parameters.");
    }
    const cudaMemcpy3DParms& box = *given;
    if (box.srcArray != nullptr || box.dstArray != nullptr) {
        throw Incomplete(Status::Unsupported, "warplens does not support CUDA arrays.");
    }
    const auto slice = [&](const cudaPitchedPtr& array, cudaPos corner, uint64_t z) {
        const uint64_t row = (corner.z + z) * array.ysize + corner.y;
        CopyEnd end = endOf(runtime, SIZE_MAX, array.ptr, array.pitch);
        end.address += row * array.pitch + corner.x;
        return end;
    };
    for (uint64_t z = 0; z < box.extent.depth; ++z) {
        perform(runtime,
                {slice(box.dstPtr, box.dstPos, z), slice(box.srcPtr, box.srcPos, z),
                 box.extent.width, box.extent.height},
                box.kind, queue);
    }
}

void set(Runtime& runtime, void* to, size_t pitch, int value, size_t width, size_t rows,
         Queue queue = {}) {
    if (width == 0 && value > 1 && value != UINT8_MAX) {
        runtime.reporter.findings.add(
            kinds::badCopy, Severity::Warning, runtime.place(),
            Words{fmt::format("{} sets 0 bytes to the value {}", runtime.callName, value),
                  "That does nothing. The value comes first, and the number of bytes after it."});
    }
    perform(runtime, {endOf(runtime, 0, to, pitch), {}, width, rows, value}, cudaMemcpyDefault,
            queue);
}

/// `withHost` is the one direction besides those that stay on the GPU.
void expectDirection(Runtime& runtime, cudaMemcpyKind direction, cudaMemcpyKind withHost) {
    if (direction != withHost && direction < cudaMemcpyDeviceToDevice) {
        throw Failure{
            cudaErrorInvalidMemcpyDirection,
            kinds::badCopy,
            {fmt::format("{} is given {}", runtime.callName, directionNames.at(direction)),
             fmt::format("The symbol is on the GPU, so the direction is {}. It can be "
                         "left out.",
                         directionNames.at(withHost))}};
    }
}

void toSymbol(Runtime& runtime, const void* symbol, const void* from, size_t bytes, size_t offset,
              cudaMemcpyKind direction, Queue queue = {}) {
    expectDirection(runtime, direction, cudaMemcpyHostToDevice);
    perform(runtime,
            {symbolEnd(runtime, symbol, offset, bytes), endOf(runtime, 1, from, bytes), bytes},
            direction, queue);
}

void fromSymbol(Runtime& runtime, void* to, const void* symbol, size_t bytes, size_t offset,
                cudaMemcpyKind direction, Queue queue = {}) {
    expectDirection(runtime, direction, cudaMemcpyDeviceToHost);
    perform(runtime,
            {endOf(runtime, 0, to, bytes), symbolEnd(runtime, symbol, offset, bytes), bytes},
            direction, queue);
}

void copyBetweenDevices(Runtime& runtime, void* to, int toDevice, const void* from, int fromDevice,
                        size_t bytes, Queue queue = {}) {
    const std::array devices{runtime.checkedDevice(toDevice), runtime.checkedDevice(fromDevice)};
    // The blocking form takes its turn with the work of both GPUs.
    Stream& own = runtime.streamOf(nullptr);
    for (const int device : queue ? std::span<const int>() : devices) {
        own.clock.join(runtime.timeline.submitted(device));
    }
    copy(runtime, to, from, bytes, cudaMemcpyDeviceToDevice, queue, 2);
    for (const int device : queue ? std::span<const int>() : devices) {
        runtime.timeline.legacy(device).clock.join(own.clock);
    }
}

}  // namespace

CopyEnd endOf(Runtime& runtime, size_t argument, const void* pointer, uint64_t pitch) {
    return {runtime.argument(argument, pointer), reinterpret_cast<uint64_t>(pointer), pitch};
}

void checkTransfers(Runtime& runtime, std::span<const Transfer> transfers,
                    cudaMemcpyKind direction) {
    for (const Transfer& transfer : transfers) {
        for (const CopyEnd* end : transfer.ends()) {
            runtime.story.uses(end->buffer, end->address, transfer.reach(*end), end->isSource,
                               !end->isSource);
        }
    }
    try {
        for (const Transfer& transfer : transfers) {
            check(runtime, transfer, direction);
        }
    } catch (const Failure&) {
        // What the call should have set would only be reported again as unset.
        for (const Transfer& transfer : transfers) {
            for (const CopyEnd* end : transfer.ends()) {
                if (end->buffer.allocation != nullptr && !end->buffer.freed) {
                    runtime.memory.markSet(end->buffer, end->buffer.start, end->buffer.size);
                }
            }
        }
        throw;
    }
}

void recordUses(Runtime& runtime, const Transfer& transfer, const Work& work, const Overlap& how) {
    for (const CopyEnd* end : transfer.ends()) {
        Allocation* allocation = end->buffer.allocation;
        if (allocation == nullptr || !(runtime.tracksUses || allocation->hostCanTouch())) {
            continue;
        }
        const uint64_t start = end->address - end->buffer.start;
        ByteRanges ranges{{start, start + transfer.reach(*end)}};
        if (end->pitch != transfer.width) {
            ranges.clear();
            for (uint64_t row = 0; row < transfer.rows; ++row) {
                ranges.push_back(
                    {start + row * end->pitch, start + row * end->pitch + transfer.width});
            }
        }
        runtime.timeline.use(work, *allocation, end->buffer.name,
                             {how.who, !end->isSource, how.call, how.call}, std::move(ranges));
    }
}

void perform(Runtime& runtime, Transfer transfer, cudaMemcpyKind direction, Queue queue) {
    Stream& stream = runtime.streamOf(queue.value_or(nullptr));
    if (transfer.width == 0 || transfer.rows == 0) {
        return;
    }
    if (transfer.from) {
        transfer.from->isSource = true;
    }
    checkTransfers(runtime, {&transfer, 1}, direction);
    const Overlap how{"a " + std::string(runtime.callName), false, {}, runtime.place()};
    runtime.submit(stream, [&runtime, transfer, how](const Work& work) {
        carryOut(runtime, transfer, work, how);
    });
    const auto endsAre = [&](auto holds) { return std::ranges::all_of(transfer.ends(), holds); };
    const bool staysOnDevice =
        endsAre([](const CopyEnd* end) { return end->buffer.kind == Kind::Device; });
    // Bytes for ordinary host memory arrive before even an asynchronous call returns.
    if (queue ? transfer.to.buffer.allocation == nullptr : !staysOnDevice) {
        runtime.await(stream.clock);
    }
}

void addCopyCalls(Calls& calls) {
    using Direction = cudaMemcpyKind;
    using In = const void*;
    const auto add = [&](std::string_view name, auto body) { addCudaCall(calls, name, body); };
    add("cudaMemcpy",
        [](Runtime& r, void* to, In from, size_t n, Direction d) { copy(r, to, from, n, d); });
    add("cudaMemcpyAsync", [](Runtime& r, void* to, In from, size_t n, Direction d,
                              cudaStream_t s) { copy(r, to, from, n, d, s); });
    add("cudaMemcpyPeer",
        [](Runtime& r, void* to, int toDevice, In from, int fromDevice, size_t n) {
            copyBetweenDevices(r, to, toDevice, from, fromDevice, n);
        });
    add("cudaMemcpyPeerAsync",
        [](Runtime& r, void* to, int toDevice, In from, int fromDevice, size_t n, cudaStream_t s) {
            copyBetweenDevices(r, to, toDevice, from, fromDevice, n, s);
        });
    add("cudaMemcpy2D", [](Runtime& r, void* to, size_t toPitch, In from, size_t fromPitch,
                           size_t width, size_t rows, Direction d) {
        perform(r, {endOf(r, 0, to, toPitch), endOf(r, 2, from, fromPitch), width, rows}, d, {});
    });
    add("cudaMemcpy2DAsync", [](Runtime& r, void* to, size_t toPitch, In from, size_t fromPitch,
                                size_t width, size_t rows, Direction d, cudaStream_t s) {
        perform(r, {endOf(r, 0, to, toPitch), endOf(r, 2, from, fromPitch), width, rows}, d, s);
    });
    add("cudaMemcpy3D", [](Runtime& r, const cudaMemcpy3DParms* box) { copyBox(r, box, {}); });
    add("cudaMemcpy3DAsync",
        [](Runtime& r, const cudaMemcpy3DParms* box, cudaStream_t s) { copyBox(r, box, s); });
    add("cudaMemcpyToSymbol", [](Runtime& r, In symbol, In from, size_t n, size_t offset,
                                 Direction d) { toSymbol(r, symbol, from, n, offset, d); });
    add("cudaMemcpyToSymbolAsync",
        [](Runtime& r, In symbol, In from, size_t n, size_t offset, Direction d, cudaStream_t s) {
            toSymbol(r, symbol, from, n, offset, d, s);
        });
    add("cudaMemcpyFromSymbol", [](Runtime& r, void* to, In symbol, size_t n, size_t offset,
                                   Direction d) { fromSymbol(r, to, symbol, n, offset, d); });
    add("cudaMemcpyFromSymbolAsync",
        [](Runtime& r, void* to, In symbol, size_t n, size_t offset, Direction d, cudaStream_t s) {
            fromSymbol(r, to, symbol, n, offset, d, s);
        });
    add("cudaGetSymbolAddress", [](Runtime& r, void** result, In symbol) {
        r.give(result, reinterpret_cast<void*>(r.variableOf(symbol).address));
    });
    add("cudaGetSymbolSize",
        [](Runtime& r, size_t* result, In symbol) { r.give(result, r.variableOf(symbol).size); });
    add("cudaMemset",
        [](Runtime& r, void* to, int value, size_t n) { set(r, to, n, value, n, 1); });
    add("cudaMemsetAsync", [](Runtime& r, void* to, int value, size_t n, cudaStream_t s) {
        set(r, to, n, value, n, 1, s);
    });
    add("cudaMemset2D", [](Runtime& r, void* to, size_t pitch, int value, size_t width,
                           size_t rows) { set(r, to, pitch, value, width, rows); });
    add("cudaMemset2DAsync",
        [](Runtime& r, void* to, size_t pitch, int value, size_t width, size_t rows,
           cudaStream_t s) { set(r, to, pitch, value, width, rows, s); });
    add("cudaMemset3D", [](Runtime& r, cudaPitchedPtr to, int value, cudaExtent extent) {
        for (uint64_t z = 0; z < extent.depth; ++z) {
            set(r, static_cast<char*>(to.ptr) + z * to.ysize * to.pitch, to.pitch, value,
                extent.width, extent.height);
        }
    });
}

}  // namespace warplens
