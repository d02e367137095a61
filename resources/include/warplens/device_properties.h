// cudaDeviceProp with the fields that CUDA 13 removed.
#pragma once

struct cudaDevicePropBefore13 : cudaDeviceProp {
    int clockRate;
    int memoryClockRate;
    int deviceOverlap;
    int kernelExecTimeoutEnabled;
    int computeMode;
    int maxTexture1DLinear;
    int singleToDoublePrecisionPerfRatio;
    int cooperativeMultiDeviceLaunch;
};

__attribute__((always_inline, nodebug)) inline cudaError_t
cudaGetDeviceProperties(cudaDevicePropBefore13* properties, int device) {
    const cudaError_t error =
        cudaGetDeviceProperties(static_cast<cudaDeviceProp*>(properties), device);
    if (error == cudaSuccess) {
        cudaDeviceGetAttribute(&properties->clockRate, cudaDevAttrClockRate, device);
        cudaDeviceGetAttribute(&properties->memoryClockRate, cudaDevAttrMemoryClockRate, device);
        properties->deviceOverlap = properties->asyncEngineCount > 0;
        properties->kernelExecTimeoutEnabled = 0;
        properties->computeMode = cudaComputeModeDefault;
        properties->maxTexture1DLinear = 1 << 28;
        properties->singleToDoublePrecisionPerfRatio = 2;
        properties->cooperativeMultiDeviceLaunch = 0;
    }
    return error;
}

#define cudaDeviceProp cudaDevicePropBefore13
