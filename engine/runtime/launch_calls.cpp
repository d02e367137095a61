// What Clang turns <<< >>> into, and the calls that ask about a kernel.
#include "engine/runtime/runtime.h"

#include <fmt/format.h>

namespace warplens {
namespace {

Dim3 fromCuda(dim3 size) {
    return {size.x, size.y, size.z};
}

cudaError_t errorFor(Fault fault) {
    constexpr std::array codes{cudaErrorIllegalAddress, cudaErrorMisalignedAddress,
                               cudaErrorLaunchFailure, cudaErrorAssert};
    return codes.at(static_cast<size_t>(fault.kind));
}

/// What a kernel that never ran should have set would only be reported again as unset.
void excuseArguments(Runtime& runtime, const LaunchCall& call) {
    for (const Input& input : call.kernel->inputs) {
        uint64_t address = 0;
        std::memcpy(&address, &call.arguments[input.offset], input.isPointer ? sizeof address : 0);
        if (const Buffer buffer = runtime.memory.locate(address);
            buffer.allocation != nullptr && !buffer.freed) {
            runtime.memory.markSet(buffer, buffer.start, buffer.size);
        }
    }
}

void recordLaunch(Runtime& runtime, const LaunchCall& call) {
    const Kernel& kernel = *call.kernel;
    if (!runtime.story.launches(kernel.name)) {
        return;
    }
    // The host may pass a struct in parts, and then its names do not line up with the parameters.
    const bool hasNames =
        runtime.sites[runtime.threads.site].names.size() == kernel.parameters.size();
    for (const Input& input : kernel.inputs) {
        if (input.isPointer) {
            uint64_t address = 0;
            std::memcpy(&address, &call.arguments[input.offset], sizeof address);
            const auto own = std::ranges::find(kernel.parameters, input.offset, &Parameter::offset);
            const bool isNamed = hasNames && input.name.find('.') == std::string::npos;
            const Buffer buffer =
                runtime.argument(isNamed ? own - kernel.parameters.begin() : SIZE_MAX,
                                 reinterpret_cast<const void*>(address));
            runtime.story.uses(buffer, address, 0, !input.mayBeWritten, input.mayBeWritten,
                               input.name);
        }
    }
}

void execute(Runtime& runtime, LaunchCall call, const Work& work) {
    bool hasWaited = false;
    if (runtime.tracksUses) {
        call.tellUse = [&](Allocation& allocation, const std::string& name, const Site& site,
                           ByteRanges ranges) {
            // A kernel that waits for others orders itself by its own means.
            if (!hasWaited) {
                runtime.timeline.use(
                    work, allocation, name,
                    {"the kernel " + call.kernel->name,
                     site.kind != AccessKind::Read && !site.onlyLoads, site.place, call.place,
                     site.kind == AccessKind::Atomic && site.scope == Scope::Device},
                    std::move(ranges));
            }
        };
    }
    if (runtime.threads.current().isStreams) {
        call.awaitOthers = [&] {
            hasWaited = true;
            return runtime.timeline.awaitOthers();
        };
    }
    if (const std::optional<Fault> fault = runtime.launcher.launch(call).fault) {
        runtime.fault = errorFor(*fault);
    }
    if (runtime.launcher.hasUnflushedOutput()) {
        runtime.printingLaunch = call.place;
    }
}

int residentBlocks(const Kernel& kernel, int threads, uint64_t sharedBytes) {
    return static_cast<int>(
        Occupancy(std::max(threads, 1), kernel.staticSharedBytes + sharedBytes).blocks());
}

/// Blocks that wait for each other must all be on the GPU at once.
void expectRoomForAll(const Runtime& runtime, const LaunchCall& call) {
    const Shape& shape = call.shape;
    const uint64_t room =
        uint64_t{limits::multiprocessors} *
        residentBlocks(*call.kernel, static_cast<int>(shape.block.count()), shape.sharedBytes);
    if (shape.grid.count() > room) {
        runtime.fail(cudaErrorCooperativeLaunchTooLarge,
                     fmt::format("A cooperative launch needs all its {} blocks to run at once, and "
                                 "this GPU holds {} of them.",
                                 shape.grid.count(), room));
    }
}

void launch(Runtime& runtime, const void* stub, const Shape& shape, void** arguments,
            cudaStream_t queue, bool isCooperative = false) {
    const Kernel& kernel = runtime.kernelOf(stub);
    LaunchCall call{&kernel,
                    shape,
                    std::vector<uint8_t>(kernel.argumentBytes),
                    runtime.caller().device,
                    runtime.place(),
                    runtime.registered[stub].sharedLimit,
                    isCooperative};
    for (const Parameter& parameter : kernel.parameters) {
        std::memcpy(&call.arguments[parameter.offset], *arguments++, parameter.bytes);
    }
    recordLaunch(runtime, call);
    try {
        runtime.callName = kernel.name;
        Stream& stream = runtime.streamOf(queue);
        if (stream.device != call.device) {
            throw Failure{cudaErrorInvalidResourceHandle, kinds::wrongDevice,
                          wording::otherDevicesStream(kernel.name, stream.device, call.device)};
        }
        if (runtime.launcher.refuses(call)) {
            throw Failure{cudaErrorInvalidValue, kinds::invalidLaunch,
                          runtime.launcher.launch(call).refusal.value_or(Words{})};
        }
        if (isCooperative) {
            expectRoomForAll(runtime, call);
        }
        runtime.submit(
            stream, [&runtime, call](const Work& work) { execute(runtime, call, work); },
            kernel.routine->polls && runtime.tracksUses);
    } catch (const Failure&) {
        excuseArguments(runtime, call);
        throw;
    }
}

void launchAsConfigured(Runtime& runtime, const cudaLaunchConfig_t& config, const void* stub,
                        void** arguments) {
    bool isCooperative = false;
    for (const cudaLaunchAttribute& attribute : std::span(config.attrs, config.numAttrs)) {
        // The others change only how soon the kernel runs.
        if (attribute.id == cudaLaunchAttributeCooperative) {
            isCooperative = attribute.val.cooperative != 0;
        } else if (attribute.id == cudaLaunchAttributeClusterDimension) {
            runtime.refuse("launches clusters of blocks");
        } else if (attribute.id == cudaLaunchAttributeProgrammaticEvent ||
                   attribute.id == cudaLaunchAttributeLaunchCompletionEvent) {
            runtime.refuse("has a launch record an event");
        }
    }
    launch(runtime, stub,
           {fromCuda(config.gridDim), fromCuda(config.blockDim), config.dynamicSmemBytes},
           arguments, config.stream, isCooperative);
}

void describeKernel(Runtime& runtime, cudaFuncAttributes* result, const void* stub) {
    const Kernel& kernel = runtime.kernelOf(stub);
    cudaFuncAttributes attributes{};
    attributes.sharedSizeBytes = kernel.staticSharedBytes;
    attributes.localSizeBytes = kernel.routine->stackBytes;
    attributes.maxThreadsPerBlock = static_cast<int>(kernel.mostThreads);
    attributes.numRegs = 32;
    attributes.ptxVersion = attributes.binaryVersion = architectureOf(runtime.request);
    attributes.maxDynamicSharedSizeBytes =
        static_cast<int>(runtime.registered[stub].sharedLimit - kernel.staticSharedBytes);
    runtime.give(result, attributes);
}

void setAttribute(Runtime& runtime, const void* stub, cudaFuncAttribute attribute, int value) {
    const uint64_t bytes = runtime.kernelOf(stub).staticSharedBytes + value;
    if (attribute == cudaFuncAttributePreferredSharedMemoryCarveout &&
        (value < -1 || value > 100)) {
        runtime.fail(cudaErrorInvalidValue, "The carveout is a percentage.");
    }
    if (attribute != cudaFuncAttributeMaxDynamicSharedMemorySize) {
        return;
    }
    if (value < 0 || bytes > limits::sharedBytesOnRequest) {
        runtime.fail(cudaErrorInvalidValue, "A block can have at most 163 KB of shared memory.");
    }
    runtime.registered[stub].sharedLimit = bytes;
}

}  // namespace

void addLaunchCalls(Calls& calls) {
    calls.add("__cudaRegisterFatBinary", [](Runtime& r) -> void* { return &r; });
    calls.add("__cudaRegisterFatBinaryEnd", [](Runtime&) {});
    calls.add("__cudaUnregisterFatBinary", [](Runtime&) {});
    calls.add("__cudaRegisterFunction", [](Runtime& r, void*, const void* stub,
                                           const char* symbol) { r.registered[stub] = {symbol}; });
    calls.add("__cudaRegisterVar", [](Runtime& r, void*, void* shadow, const char* symbol,
                                      const char*, int, size_t bytes) {
        r.registered[shadow] = {symbol};
        const bool isManaged = r.launcher.program(0).shareWithHost(symbol, shadow);
        r.memory.declareSpecial(reinterpret_cast<uint64_t>(shadow), bytes, !isManaged);
        r.tracksUses |= isManaged;
    });
    calls.add("__cudaPushCallConfiguration",
              [](Runtime& r, dim3 grid, dim3 block, size_t shared, cudaStream_t stream) {
                  r.caller().configurations.emplace_back(
                      Shape{fromCuda(grid), fromCuda(block), shared}, stream);
                  return 0;
              });
    calls.add("__cudaPopCallConfiguration",
              [](Runtime& r, Dim3* grid, Dim3* block, size_t* shared, cudaStream_t* stream) {
                  const auto [shape, queue] = r.caller().configurations.back();
                  r.caller().configurations.pop_back();
                  *grid = shape.grid;
                  *block = shape.block;
                  *shared = shape.sharedBytes;
                  *stream = queue;
                  return 0;
              });

    const auto add = [&](std::string_view name, auto body) { addCudaCall(calls, name, body); };
    add("cudaLaunchKernel", [](Runtime& r, const void* stub, dim3 grid, dim3 block,
                               void** arguments, size_t shared, cudaStream_t stream) {
        launch(r, stub, {fromCuda(grid), fromCuda(block), shared}, arguments, stream);
    });
    add("cudaLaunchCooperativeKernel", [](Runtime& r, const void* stub, dim3 grid, dim3 block,
                                          void** arguments, size_t shared, cudaStream_t stream) {
        launch(r, stub, {fromCuda(grid), fromCuda(block), shared}, arguments, stream, true);
    });
    add("cudaLaunchKernelExC",
        [](Runtime& r, const cudaLaunchConfig_t* config, const void* stub, void** arguments) {
            launchAsConfigured(r, *config, stub, arguments);
        });
    add("cudaFuncGetAttributes", [](Runtime& r, cudaFuncAttributes* result, const void* stub) {
        describeKernel(r, result, stub);
    });
    add("cudaFuncSetAttribute", [](Runtime& r, const void* stub, cudaFuncAttribute attribute,
                                   int value) { setAttribute(r, stub, attribute, value); });
    add("cudaFuncSetCacheConfig", [](Runtime& r, const void* stub) { r.kernelOf(stub); });
    for (const char* name : {"cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags",
                             "cudaOccupancyMaxActiveBlocksPerMultiprocessor"}) {
        add(name, [](Runtime& r, int* blocks, const void* stub, int threads, size_t shared) {
            const Kernel& kernel = r.kernelOf(stub);
            if (threads <= 0) {
                r.fail(cudaErrorInvalidValue, "A block needs at least one thread.");
            }
            const bool fits = std::cmp_less_equal(threads, limits::threadsPerBlock) &&
                              kernel.staticSharedBytes + shared <= r.registered[stub].sharedLimit;
            r.give(blocks, fits ? residentBlocks(kernel, threads, shared) : 0);
        });
    }
}

}  // namespace warplens
