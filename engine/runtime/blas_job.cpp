#include "engine/runtime/blas_job.h"

namespace warplens {
namespace {

using Use = BlasOperand::Use;

Transfer extentOf(Runtime& runtime, const BlasOperand& operand, uint64_t elementBytes) {
    const uint64_t width = operand.rows * elementBytes;
    const uint64_t pitch = std::abs(operand.stride) * elementBytes;
    Transfer extent{endOf(runtime, operand.argument, operand.pointer, std::max(pitch, width)),
                    {},
                    width,
                    pitch == 0 ? 1 : static_cast<uint64_t>(operand.columns)};
    extent.to.isSource = operand.use == Use::Read;
    return extent;
}

/// Reports what it reads unset, and counts what it writes as set.
void touch(Runtime& runtime, const Transfer& extent, Use use, std::string_view call, Place place) {
    const CopyEnd& end = extent.to;
    const bool isDense = end.pitch == extent.width;
    const uint64_t bytes = isDense ? extent.reach(end) : extent.width;
    bool isSet = true;
    for (uint64_t column = 0; column < (isDense ? 1 : extent.rows); ++column) {
        const uint64_t start = end.address + column * end.pitch;
        isSet = isSet && end.buffer.allocation->storage.allSet(start - end.buffer.start, bytes);
        if (use != Use::Read) {
            runtime.memory.markSet(end.buffer, start, bytes);
        }
    }
    if (!isSet && use != Use::Write) {
        runtime.reporter.findings.add(kinds::uninitializedRead, Severity::Error, place,
                                      wording::unsetOperand(call, end));
    }
}

}  // namespace

BlasHandle& blasHandleOf(Runtime& runtime, const void* handle) {
    const auto found = runtime.blasHandles.find(handle);
    if (found == runtime.blasHandles.end()) {
        throw Failure{cudaErrorInvalidResourceHandle, kinds::apiError,
                      wording::callFails(runtime.callName, "CUBLAS_STATUS_NOT_INITIALIZED",
                                         "Its handle has not come from cublasCreate, or has been "
                                         "destroyed.")};
    }
    return found->second;
}

void submitBlas(Runtime& runtime, const BlasHandle& handle, uint64_t elementBytes,
                std::vector<BlasOperand> operands,
                std::function<void(std::span<const BlasOperand>)> compute) {
    std::vector<Transfer> extents;
    for (const BlasOperand& operand : operands) {
        if (operand.rows <= 0 || operand.columns <= 0) {
            return;
        }
        extents.push_back(extentOf(runtime, operand, elementBytes));
    }
    checkTransfers(runtime, extents, cudaMemcpyDefault);
    runtime.submit(runtime.streamOf(handle.stream),
                   [=, &runtime, compute = std::move(compute), call = std::string(runtime.callName),
                    place = runtime.place()](const Work& work) mutable {
                       for (size_t number = 0; number < operands.size(); ++number) {
                           BlasOperand& operand = operands[number];
                           const Transfer& extent = extents[number];
                           recordUses(runtime, extent, work, {"a " + call, false, {}, place});
                           touch(runtime, extent, operand.use, call, place);
                           operand.pointer =
                               HostMemory::bytesOf(extent.to.buffer, extent.to.address) +
                               (operand.stride < 0 ? extent.reach(extent.to) - extent.width : 0);
                       }
                       compute(operands);
                   });
}

void readBlasScalar(Runtime& runtime, const BlasHandle& handle, BlasOperand scalar, void* value,
                    uint64_t bytes) {
    if (handle.hasScalarsOnDevice) {
        submitBlas(runtime, handle, bytes, {scalar}, [=](std::span<const BlasOperand> found) {
            std::memcpy(value, found[0].pointer, bytes);
        });
        runtime.threads.waitUntil(
            [&] { return runtime.timeline.isOver(runtime.streamOf(handle.stream).clock); });
        return;
    }
    const Buffer buffer = runtime.argument(scalar.argument, scalar.pointer);
    if (buffer.kind == Buffer::Kind::Null || buffer.kind == Buffer::Kind::Device) {
        runtime.fail(cudaErrorInvalidValue,
                     "alpha and beta are given as pointers to host variables.");
    }
    std::memcpy(value, scalar.pointer, bytes);
}

}  // namespace warplens
