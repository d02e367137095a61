__global__ void count(const char* text, unsigned length, unsigned* bins) {
    unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < length) {
        int place = text[i] - 'a';
        if (place >= 0 && place <= 30) {
#ifdef FIXED
            atomicAdd(&bins[place / 4], 1);
#else
            bins[place / 4]++;  // expect: data-race
#endif
        }
    }
}
