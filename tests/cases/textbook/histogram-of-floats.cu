__global__ void histogram(const float* in, unsigned* bins, float lowest, float range, int numBins,
                          int size) {
    int i = threadIdx.x + blockDim.x * blockIdx.x;
    if (i >= size) return;
    int bin = min(numBins - 1, max(0, int((in[i] - lowest) / range * numBins)));
#ifdef FIXED
    atomicAdd(&bins[bin], 1);
#else
    bins[bin] += 1;  // expect: data-race
#endif
}
