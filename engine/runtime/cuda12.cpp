#include "engine/runtime/cuda12.h"

#include <cstring>

namespace warplens {

Cuda12DeviceProp inCuda12Layout(const cudaDeviceProp& all) {
    Cuda12DeviceProp old{};
    const auto put = [&](size_t offset, const auto& field) {
        std::memcpy(reinterpret_cast<char*>(old.data()) + offset, &field, sizeof field);
    };
    put(0, all.name);
    put(288, all.totalGlobalMem);
    put(296, all.sharedMemPerBlock);
    put(304, all.regsPerBlock);
    put(308, all.warpSize);
    put(312, all.memPitch);
    put(320, all.maxThreadsPerBlock);
    put(324, all.maxThreadsDim);
    put(336, all.maxGridSize);
    put(352, all.totalConstMem);
    put(360, all.major);
    put(364, all.minor);
    put(368, all.textureAlignment);
    put(376, all.texturePitchAlignment);
    put(388, all.multiProcessorCount);
    put(400, all.canMapHostMemory);
    put(576, all.concurrentKernels);
    put(584, all.pciBusID);
    put(600, all.asyncEngineCount);
    put(604, all.unifiedAddressing);
    put(612, all.memoryBusWidth);
    put(616, all.l2CacheSize);
    put(624, all.maxThreadsPerMultiProcessor);
    put(628, all.streamPrioritiesSupported);
    put(632, all.globalL1CacheSupported);
    put(636, all.localL1CacheSupported);
    put(640, all.sharedMemPerMultiprocessor);
    put(648, all.regsPerMultiprocessor);
    put(652, all.managedMemory);
    put(676, all.concurrentManagedAccess);
    put(680, all.computePreemptionSupported);
    put(684, all.canUseHostPointerForRegisteredMem);
    put(688, all.cooperativeLaunch);
    put(696, all.sharedMemPerBlockOptin);
    put(712, all.maxBlocksPerMultiProcessor);
    put(720, all.reservedSharedMemPerBlock);
    put(728, all.hostRegisterSupported);
    put(744, all.memoryPoolsSupported);
    // clockRate, memoryClockRate and deviceOverlap, which CUDA 13 removed.
    put(348, clockKilohertz);
    put(608, memoryClockKilohertz);
    put(384, 1);
    return old;
}

}  // namespace warplens
