// Calls the runtime at the edges of what its documentation allows, and prints what each call
// returns and what it leaves as the last error. Nothing printed depends on the GPU's model.
#include <cstdio>
#include <cstdlib>

#define TRY(...) show(#__VA_ARGS__, __VA_ARGS__)
#define SEE(...) printf("%s\t%lld\n", #__VA_ARGS__, static_cast<long long>(__VA_ARGS__))

void show(const char* call, cudaError_t result) {
    printf("%s\t%s, %s\n", call, cudaGetErrorName(result), cudaGetErrorName(cudaGetLastError()));
}

__device__ int symbol[4];
__global__ void store(int* out) { *out = 1; }
__global__ void __launch_bounds__(64) bounded() {}
void notAKernel() {}

void devices() {
    int number = 0;
    unsigned flags = 0;
    size_t size = 0;
    cudaDeviceProp properties;
    cudaFuncCache cache;
    TRY(cudaGetDeviceCount(nullptr));
    TRY(cudaGetDevice(nullptr));
    TRY(cudaSetDevice(99));
    TRY(cudaGetDeviceProperties(&properties, 99));
    TRY(cudaGetDeviceProperties(nullptr, 0));
    TRY(cudaDeviceGetAttribute(&number, cudaDevAttrWarpSize, -1));
    TRY(cudaDeviceGetAttribute(&number, cudaDeviceAttr(9999), 0));
    TRY(cudaDeviceCanAccessPeer(&number, 0, 0));
    SEE(number);
    TRY(cudaDeviceCanAccessPeer(&number, 0, 99));
    TRY(cudaDeviceEnablePeerAccess(99, 0));
    TRY(cudaDeviceEnablePeerAccess(0, 1));
    TRY(cudaDeviceDisablePeerAccess(0));
    TRY(cudaDriverGetVersion(nullptr));
    TRY(cudaRuntimeGetVersion(nullptr));
    TRY(cudaSetDeviceFlags(0x7000));
    TRY(cudaSetDeviceFlags(cudaDeviceScheduleBlockingSync));
    TRY(cudaGetDeviceFlags(&flags));
    SEE(flags);
    TRY(cudaDeviceSetCacheConfig(cudaFuncCachePreferL1));
    TRY(cudaDeviceGetCacheConfig(&cache));
    SEE(cache);
    TRY(cudaDeviceSetCacheConfig(cudaFuncCachePreferNone));
    TRY(cudaDeviceGetLimit(&size, cudaLimitStackSize));
    SEE(size);
    TRY(cudaDeviceGetLimit(&size, cudaLimitMallocHeapSize));
    SEE(size);
    TRY(cudaDeviceGetLimit(&size, cudaLimit(99)));
    TRY(cudaDeviceSetLimit(cudaLimit(99), 1));
    TRY(cudaDeviceGetStreamPriorityRange(nullptr, nullptr));
    TRY(cudaMemGetInfo(&size, nullptr));
}

void allocations(int* device, int* pinned, int* managed, int* heap) {
    void* result = heap;
    size_t pitch = 7;
    cudaPointerAttributes attributes;
    TRY(cudaMalloc(nullptr, 4));
    TRY(cudaMalloc(&result, 0));
    SEE(result == nullptr);
    TRY(cudaMalloc(&result, -4));
    TRY(cudaMallocManaged(&result, 0));
    TRY(cudaMallocManaged(&result, 4, 0));
    TRY(cudaMallocManaged(&result, 4, cudaMemAttachSingle));
    TRY(cudaMallocHost(&result, 0));
    TRY(cudaHostAlloc(&result, 4, 64));
    TRY(cudaMallocPitch(&result, &pitch, 0, 4));
    SEE(pitch);
    TRY(cudaMallocPitch(&result, nullptr, 4, 4));
    TRY(cudaFree(pinned));
    TRY(cudaFree(managed + 1));
    TRY(cudaFreeHost(nullptr));
    TRY(cudaFreeHost(heap));
    TRY(cudaFreeHost(managed));
    TRY(cudaFreeAsync(nullptr, 0));
    TRY(cudaHostGetDevicePointer(&result, heap, 0));
    TRY(cudaHostGetDevicePointer(&result, pinned, 1));
    TRY(cudaHostGetDevicePointer(&result, pinned + 1, 0));
    SEE(result == pinned + 1);
    TRY(cudaHostRegister(heap, 0, 0));
    TRY(cudaHostRegister(nullptr, 4, 0));
    TRY(cudaHostRegister(heap, 256, 256));
    TRY(cudaHostRegister(pinned, 256, 0));
    TRY(cudaHostRegister(device, 256, 0));
    TRY(cudaHostUnregister(heap));
    TRY(cudaHostUnregister(pinned));
    TRY(cudaHostRegister(heap, 256, 0));
    TRY(cudaHostRegister(heap, 256, 0));
    TRY(cudaHostUnregister(heap + 1));
    TRY(cudaHostUnregister(heap));
    for (int* pointer : {device + 1, pinned + 1, managed + 1, heap + 1, (int*)nullptr}) {
        TRY(cudaPointerGetAttributes(&attributes, pointer));
        SEE(attributes.type * 1000 + (attributes.devicePointer == pointer) * 100 +
            (attributes.hostPointer == pointer) * 10 - attributes.device);
    }
    const cudaMemLocation gpu{cudaMemLocationTypeDevice, 0}, none{cudaMemLocationTypeDevice, 99};
    TRY(cudaMemPrefetchAsync(managed, 256, gpu, 0));
    TRY(cudaMemPrefetchAsync(managed, 256, none, 0));
    TRY(cudaMemPrefetchAsync(managed, 0, gpu, 0));
    TRY(cudaMemPrefetchAsync(managed, 260, gpu, 0));
    TRY(cudaMemPrefetchAsync(device, 256, gpu, 0));
    TRY(cudaMemAdvise(managed, 256, cudaMemAdviseSetReadMostly, gpu));
    TRY(cudaMemAdvise(device, 256, cudaMemAdviseSetReadMostly, gpu));
    TRY(cudaStreamAttachMemAsync(0, device, 0, cudaMemAttachGlobal));
    TRY(cudaDeviceSynchronize());
}

void copies(int* device, int* pinned, int* managed, int* heap) {
    void* address = nullptr;
    size_t size = 0;
    TRY(cudaMemcpy(device, heap, 4, cudaMemcpyKind(9)));
    TRY(cudaMemcpy(nullptr, nullptr, 0, cudaMemcpyHostToDevice));
    TRY(cudaMemcpy(pinned, heap, 4, cudaMemcpyHostToDevice));
    TRY(cudaMemcpy(heap, pinned, 4, cudaMemcpyDeviceToHost));
    TRY(cudaMemcpy(managed, heap, 4, cudaMemcpyDeviceToHost));
    TRY(cudaMemcpy(heap, managed, 4, cudaMemcpyHostToHost));
    TRY(cudaMemcpy(device, pinned, 260, cudaMemcpyDefault));
    TRY(cudaMemcpyPeer(device, 0, device + 8, 0, 4));
    TRY(cudaMemcpyPeer(device, 99, device + 8, 0, 4));
    TRY(cudaMemcpy2D(device, 16, heap, 16, 0, 4, cudaMemcpyHostToDevice));
    TRY(cudaMemcpy2D(device, 0, heap, 0, 16, 1, cudaMemcpyHostToDevice));
    TRY(cudaMemcpy2D(device, 16, heap, 8, 16, 2, cudaMemcpyHostToDevice));
    TRY(cudaMemcpy2D(device, 128, heap, 16, 16, 3, cudaMemcpyHostToDevice));
    TRY(cudaMemset(nullptr, 0, 0));
    TRY(cudaMemset(nullptr, 0, 4));
    TRY(cudaMemset(pinned, 0, 4));
    TRY(cudaMemset(managed, 0x1ff, 4));
    TRY(cudaDeviceSynchronize());
    SEE(managed[0]);
    TRY(cudaMemset2D(device, 8, 0, 16, 2));
    TRY(cudaMemcpyToSymbol(symbol, heap, 4, 16));
    TRY(cudaMemcpyToSymbol(symbol, heap, 0, 16));
    TRY(cudaMemcpyToSymbol(symbol, heap, 4, 0, cudaMemcpyDeviceToHost));
    TRY(cudaMemcpyToSymbol(symbol, device, 4, 0, cudaMemcpyDeviceToDevice));
    TRY(cudaMemcpyToSymbol(device, heap, 4));
    TRY(cudaMemcpyFromSymbol(heap, symbol, 4, 0, cudaMemcpyHostToDevice));
    TRY(cudaMemcpyFromSymbol(heap, symbol, 8, 12));
    TRY(cudaGetSymbolAddress(&address, heap));
    TRY(cudaGetSymbolAddress(&address, symbol));
    TRY(cudaFree(address));
    TRY(cudaGetSymbolSize(&size, symbol));
    SEE(size);
    cudaMemcpy3DParms box{};
    TRY(cudaMemcpy3D(&box));
    TRY(cudaMemcpy3D(nullptr));
    box.extent = {16, 2, 2};
    box.kind = cudaMemcpyHostToDevice;
    TRY(cudaMemcpy3D(&box));
    box.srcPtr = {heap, 16, 16, 2};
    box.dstPtr = {device, 8, 16, 2};
    TRY(cudaMemcpy3D(&box));
}

void streamsAndEvents() {
    cudaStream_t stream;
    cudaEvent_t event, unrecorded, untimed;
    unsigned flags = 0;
    int priority = 0;
    float time = 0;
    TRY(cudaStreamCreate(nullptr));
    TRY(cudaStreamCreateWithFlags(&stream, 2));
    TRY(cudaStreamCreateWithPriority(&stream, cudaStreamNonBlocking, -1));
    TRY(cudaStreamGetFlags(stream, &flags));
    SEE(flags);
    TRY(cudaStreamGetPriority(stream, &priority));
    SEE(priority);
    TRY(cudaStreamQuery(stream));
    TRY(cudaStreamDestroy(0));
    TRY(cudaStreamSynchronize(cudaStreamPerThread));
    TRY(cudaStreamSynchronize(cudaStreamLegacy));
    TRY(cudaLaunchHostFunc(stream, nullptr, nullptr));
    TRY(cudaStreamAddCallback(stream, [](cudaStream_t, cudaError_t, void*) {}, nullptr, 1));
    TRY(cudaEventCreate(nullptr));
    TRY(cudaEventCreateWithFlags(&event, 64));
    TRY(cudaEventCreateWithFlags(&event, cudaEventInterprocess));
    TRY(cudaEventCreate(&event));
    TRY(cudaEventCreate(&unrecorded));
    TRY(cudaEventCreateWithFlags(&untimed, cudaEventDisableTiming));
    TRY(cudaEventQuery(unrecorded));
    TRY(cudaEventSynchronize(unrecorded));
    TRY(cudaStreamWaitEvent(stream, unrecorded));
    TRY(cudaStreamWaitEvent(stream, unrecorded, 8));
    TRY(cudaEventRecord(nullptr));
    TRY(cudaEventRecord(event));
    TRY(cudaEventRecord(untimed));
    TRY(cudaDeviceSynchronize());
    TRY(cudaEventElapsedTime(&time, event, unrecorded));
    TRY(cudaEventElapsedTime(&time, event, untimed));
    TRY(cudaEventElapsedTime(nullptr, event, event));
    TRY(cudaEventElapsedTime(&time, event, event));
    SEE(time);
    TRY(cudaEventDestroy(nullptr));
    TRY(cudaStreamDestroy(stream));
}

void launches(int* device) {
    void* arguments[] = {&device};
    cudaFuncAttributes attributes;
    int blocks = 0;
    TRY(cudaLaunchKernel((void*)store, 1, 1, arguments, 0, 0));
    TRY(cudaLaunchKernel((void*)notAKernel, 1, 1, arguments, 0, 0));
    TRY(cudaLaunchKernel((void*)bounded, 1, 64, arguments, 0, 0));
    TRY(cudaLaunchKernel((void*)bounded, 1, 65, arguments, 0, 0));
    TRY(cudaLaunchKernel((void*)store, 1, dim3(32, 33), arguments, 0, 0));
    TRY(cudaLaunchCooperativeKernel((void*)store, 100000, 1, arguments, 0, 0));
    TRY(cudaFuncGetAttributes(&attributes, bounded));
    SEE(attributes.maxThreadsPerBlock);
    SEE(attributes.maxDynamicSharedSizeBytes);
    TRY(cudaFuncGetAttributes(&attributes, notAKernel));
    TRY(cudaFuncSetCacheConfig(notAKernel, cudaFuncCachePreferL1));
    TRY(cudaFuncSetAttribute(store, cudaFuncAttributeMaxDynamicSharedMemorySize, 1 << 20));
    TRY(cudaFuncSetAttribute(store, cudaFuncAttributePreferredSharedMemoryCarveout, 101));
    TRY(cudaFuncSetAttribute(store, cudaFuncAttributeMaxDynamicSharedMemorySize, 16));
    TRY(cudaLaunchKernel((void*)store, 1, 1, arguments, 32, 0));
    for (const int threads : {0, 1, 96, 1024, 1025}) {
        TRY(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, store, threads, 0));
        SEE(blocks);
    }
    TRY(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, bounded, 32, 60000));
    SEE(blocks);
    cudaSetDevice(99);
    cudaFree(nullptr);
    SEE(cudaPeekAtLastError());
    TRY(cudaDeviceSynchronize());
}

int main() {
    setvbuf(stdout, nullptr, _IOLBF, 0);
    int *device, *pinned, *managed;
    int* heap = static_cast<int*>(calloc(256, 1));
    cudaMalloc(&device, 256);
    cudaMemset(device, 0, 256);
    cudaMallocHost(&pinned, 256);
    cudaMallocManaged(&managed, 256);
    devices();
    copies(device, pinned, managed, heap);
    streamsAndEvents();
    launches(device);
    allocations(device, pinned, managed, heap);
    TRY(cudaDeviceReset());
    TRY(cudaFree(device));
}
