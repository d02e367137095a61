// Choosing among the simulated GPUs, and what they say of themselves. The figures are an A100's,
// but for the memory and the few multiprocessors, which keep grids that are sized by them small.
#include "engine/runtime/cuda12.h"
#include "engine/runtime/runtime.h"

#include <fmt/format.h>

namespace warplens {
namespace {

constexpr int runtimeVersion = 13000;

cudaDeviceProp propertiesOf(const Request& request, int device) {
    cudaDeviceProp all{};
    fmt::format_to(all.name, "warplens emulator");
    all.major = architectureOf(request) / 10;
    all.minor = architectureOf(request) % 10;
    all.pciBusID = device + 1;
    all.totalGlobalMem = Runtime::deviceBytes;
    all.totalConstMem = 64 << 10;
    all.sharedMemPerBlock = limits::sharedBytes;
    all.sharedMemPerBlockOptin = limits::sharedBytesOnRequest;
    all.reservedSharedMemPerBlock = limits::reservedSharedBytes;
    all.sharedMemPerMultiprocessor = limits::sharedBytesPerMultiprocessor;
    all.regsPerBlock = all.regsPerMultiprocessor = limits::registersPerMultiprocessor;
    all.warpSize = lanesPerWarp;
    all.memPitch = INT32_MAX;
    all.maxThreadsPerBlock = limits::threadsPerBlock;
    std::memcpy(all.maxThreadsDim, &limits::block, sizeof all.maxThreadsDim);
    std::memcpy(all.maxGridSize, &limits::grid, sizeof all.maxGridSize);
    all.textureAlignment = 512;
    all.texturePitchAlignment = 32;
    all.multiProcessorCount = limits::multiprocessors;
    all.maxThreadsPerMultiProcessor = limits::warpsPerMultiprocessor * lanesPerWarp;
    all.maxBlocksPerMultiProcessor = limits::blocksPerMultiprocessor;
    all.memoryBusWidth = 5120;
    all.l2CacheSize = 40 << 20;
    all.asyncEngineCount = 3;
    all.canMapHostMemory = all.concurrentKernels = all.unifiedAddressing = all.managedMemory = 1;
    all.concurrentManagedAccess = all.cooperativeLaunch = all.streamPrioritiesSupported = 1;
    all.globalL1CacheSupported = all.localL1CacheSupported = all.computePreemptionSupported = 1;
    all.hostRegisterSupported = all.canUseHostPointerForRegisteredMem = all.memoryPoolsSupported =
        1;
    return all;
}

int attributeOf(Runtime& runtime, cudaDeviceAttr attribute, int device) {
    const cudaDeviceProp all = propertiesOf(runtime.request, runtime.checkedDevice(device));
    const std::map<cudaDeviceAttr, uint64_t> values{
        {cudaDevAttrMaxThreadsPerBlock, all.maxThreadsPerBlock},
        {cudaDevAttrMaxBlockDimX, all.maxThreadsDim[0]},
        {cudaDevAttrMaxBlockDimY, all.maxThreadsDim[1]},
        {cudaDevAttrMaxBlockDimZ, all.maxThreadsDim[2]},
        {cudaDevAttrMaxGridDimX, all.maxGridSize[0]},
        {cudaDevAttrMaxGridDimY, all.maxGridSize[1]},
        {cudaDevAttrMaxGridDimZ, all.maxGridSize[2]},
        {cudaDevAttrMaxSharedMemoryPerBlock, all.sharedMemPerBlock},
        {cudaDevAttrMaxSharedMemoryPerBlockOptin, all.sharedMemPerBlockOptin},
        {cudaDevAttrMaxSharedMemoryPerMultiprocessor, all.sharedMemPerMultiprocessor},
        {cudaDevAttrReservedSharedMemoryPerBlock, all.reservedSharedMemPerBlock},
        {cudaDevAttrTotalConstantMemory, all.totalConstMem},
        {cudaDevAttrWarpSize, all.warpSize},
        {cudaDevAttrMaxPitch, all.memPitch},
        {cudaDevAttrMaxRegistersPerBlock, all.regsPerBlock},
        {cudaDevAttrMaxRegistersPerMultiprocessor, all.regsPerMultiprocessor},
        {cudaDevAttrClockRate, clockKilohertz},
        {cudaDevAttrMemoryClockRate, memoryClockKilohertz},
        {cudaDevAttrGlobalMemoryBusWidth, all.memoryBusWidth},
        {cudaDevAttrL2CacheSize, all.l2CacheSize},
        {cudaDevAttrTextureAlignment, all.textureAlignment},
        {cudaDevAttrMultiProcessorCount, all.multiProcessorCount},
        {cudaDevAttrMaxThreadsPerMultiProcessor, all.maxThreadsPerMultiProcessor},
        {cudaDevAttrMaxBlocksPerMultiprocessor, all.maxBlocksPerMultiProcessor},
        {cudaDevAttrComputeCapabilityMajor, all.major},
        {cudaDevAttrComputeCapabilityMinor, all.minor},
        {cudaDevAttrPciBusId, all.pciBusID},
        {cudaDevAttrAsyncEngineCount, all.asyncEngineCount},
        {cudaDevAttrGpuOverlap, 1},
        {cudaDevAttrCanMapHostMemory, all.canMapHostMemory},
        {cudaDevAttrConcurrentKernels, all.concurrentKernels},
        {cudaDevAttrUnifiedAddressing, all.unifiedAddressing},
        {cudaDevAttrManagedMemory, all.managedMemory},
        {cudaDevAttrConcurrentManagedAccess, all.concurrentManagedAccess},
        {cudaDevAttrCooperativeLaunch, all.cooperativeLaunch},
        {cudaDevAttrStreamPrioritiesSupported, all.streamPrioritiesSupported},
        {cudaDevAttrHostRegisterSupported, all.hostRegisterSupported},
        {cudaDevAttrMemoryPoolsSupported, all.memoryPoolsSupported}};
    if (attribute < 1 || attribute >= cudaDevAttrMax) {
        runtime.fail(cudaErrorInvalidValue, "There is no such attribute.");
    }
    // The others are abilities that the emulator lacks.
    const auto found = values.find(attribute);
    return found == values.end() ? 0 : static_cast<int>(found->second);
}

void enablePeerAccess(Runtime& runtime, int peer) {
    const int device = runtime.caller().device;
    if (runtime.checkedDevice(peer) == device) {
        runtime.fail(cudaErrorPeerAccessUnsupported,
                     "It lets the current GPU reach another one, but names the current one.");
    }
    if (!runtime.launcher.peers.emplace(device, peer).second) {
        runtime.fail(cudaErrorPeerAccessAlreadyEnabled, "Once is enough for each pair of GPUs.");
    }
}

size_t& limitOf(Runtime& runtime, cudaLimit limit) {
    if (limit > cudaLimitPersistingL2CacheSize) {
        runtime.fail(cudaErrorInvalidValue, "There is no such limit.");
    }
    runtime.deviceLimits.insert({{cudaLimitStackSize, 1024},
                                 {cudaLimitPrintfFifoSize, 1 << 20},
                                 {cudaLimitMallocHeapSize, 8 << 20}});
    return runtime.deviceLimits[limit];
}

}  // namespace

void addDeviceCalls(Calls& calls) {
    const auto add = [&](std::string_view name, auto body) { addCudaCall(calls, name, body); };
    add("cudaGetDeviceCount", [](Runtime& r, int* count) { r.give(count, r.request.gpus); });
    add("cudaGetDevice", [](Runtime& r, int* device) { r.give(device, r.caller().device); });
    add("cudaSetDevice",
        [](Runtime& r, int device) { r.caller().device = r.checkedDevice(device); });
    add("cudaChooseDevice", [](Runtime& r, int* device) { r.give(device, 0); });
    add("cudaGetDeviceProperties", [](Runtime& r, cudaDeviceProp* result, int device) {
        r.give(result, propertiesOf(r.request, r.checkedDevice(device)));
    });
    add("cudaGetDeviceProperties_v2", [](Runtime& r, Cuda12DeviceProp* result, int device) {
        r.give(result, inCuda12Layout(propertiesOf(r.request, r.checkedDevice(device))));
    });
    add("cudaDeviceGetAttribute",
        [](Runtime& r, int* result, cudaDeviceAttr attribute, int device) {
            r.give(result, attributeOf(r, attribute, device));
        });
    add("cudaDeviceCanAccessPeer", [](Runtime& r, int* can, int device, int peer) {
        r.give(can, r.checkedDevice(device) != r.checkedDevice(peer));
    });
    add("cudaDeviceEnablePeerAccess", [](Runtime& r, int peer, unsigned flags) {
        r.expectFlags(flags, 0);
        enablePeerAccess(r, peer);
    });
    add("cudaDeviceDisablePeerAccess", [](Runtime& r, int peer) {
        if (r.launcher.peers.erase({r.caller().device, r.checkedDevice(peer)}) == 0) {
            r.fail(cudaErrorPeerAccessNotEnabled, "The current GPU has no access to that one.");
        }
    });
    add("cudaDeviceSetLimit", [](Runtime& r, cudaLimit limit, size_t value) {
        limitOf(r, limit) = value;
        if (limit == cudaLimitMallocHeapSize) {
            r.program().heapLimit = value;
        }
    });
    add("cudaDeviceGetLimit",
        [](Runtime& r, size_t* value, cudaLimit limit) { r.give(value, limitOf(r, limit)); });
    add("cudaSetDeviceFlags", [](Runtime& r, unsigned flags) {
        r.expectFlags(flags, cudaDeviceMask);
        r.deviceFlags = flags;
    });
    add("cudaGetDeviceFlags",
        [](Runtime& r, unsigned* flags) { r.give(flags, r.deviceFlags | cudaDeviceMapHost); });
    add("cudaDeviceSetCacheConfig",
        [](Runtime& r, cudaFuncCache wish) { r.cachePreference = wish; });
    add("cudaDeviceGetCacheConfig",
        [](Runtime& r, cudaFuncCache* wish) { r.give(wish, r.cachePreference); });
    add("cudaRuntimeGetVersion", [](Runtime& r, int* version) { r.give(version, runtimeVersion); });
    add("cudaDriverGetVersion", [](Runtime& r, int* version) { r.give(version, runtimeVersion); });
    add("cudaDeviceGetSharedMemConfig",
        [](Runtime& r, int* config) { r.give(config, cudaSharedMemBankSizeFourByte); });
    // These tune a real GPU, and change no result.
    for (const char* name : {"cudaDeviceSetSharedMemConfig", "cudaFuncSetSharedMemConfig",
                             "cudaCtxResetPersistingL2Cache", "cudaStreamSetAttribute",
                             "cudaProfilerStart", "cudaProfilerStop"}) {
        add(name, [](Runtime&) {});
    }
}

}  // namespace warplens
