__global__ void keepEven(const int* __restrict__ src, int* dst, int* total, size_t count) {
    size_t i = size_t(blockIdx.x) * blockDim.x + threadIdx.x;
    if (i < count && src[i] % 2 == 0) {
#ifdef FIXED
        dst[atomicAdd(total, 1)] = src[i];
#else
        dst[(*total)++] = src[i];  // expect: data-race
#endif
    }
}
