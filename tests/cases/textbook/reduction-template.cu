template <typename T, unsigned blockSize>
__global__ void largest(const T* data, T* maxima, int count) {
    __shared__ T best[blockSize];
    int i = blockIdx.x * blockSize + threadIdx.x;
    best[threadIdx.x] = i < count ? data[i] : data[0];
    __syncthreads();
    for (int half = blockSize / 2; half > 0; half /= 2) {
        if (threadIdx.x < half) best[threadIdx.x] = max(best[threadIdx.x], best[threadIdx.x + half]);  // expect: data-race
#ifdef FIXED
        __syncthreads();
#endif
    }
    if (threadIdx.x == 0) maxima[blockIdx.x] = best[0];
}
