// The calls that took a device number before CUDA 13, and take a cudaMemLocation since.
#pragma once

namespace __warplens {

__attribute__((always_inline, nodebug)) inline cudaMemLocation locationOf(int device) {
    cudaMemLocation location{};
    location.type = device == cudaCpuDeviceId ? cudaMemLocationTypeHost : cudaMemLocationTypeDevice;
    location.id = device == cudaCpuDeviceId ? 0 : device;
    return location;
}

}  // namespace __warplens

__attribute__((always_inline, nodebug)) inline cudaError_t
cudaMemPrefetchAsync(const void* memory, size_t bytes, int device, cudaStream_t stream = 0) {
    return cudaMemPrefetchAsync(memory, bytes, __warplens::locationOf(device), 0, stream);
}

__attribute__((always_inline, nodebug)) inline cudaError_t
cudaMemAdvise(const void* memory, size_t bytes, cudaMemoryAdvise advice, int device) {
    return cudaMemAdvise(memory, bytes, advice, __warplens::locationOf(device));
}
