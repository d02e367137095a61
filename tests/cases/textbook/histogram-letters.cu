__global__ void count(const char* text, unsigned length, unsigned* histo) {
    unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < length) {
        int letter = text[i] - 'a';
#ifdef FIXED
        if (letter >= 0 && letter < 26) atomicAdd(&histo[letter / 4], 1);
#else
        if (letter >= 0 && letter < 26) histo[letter / 4]++;  // expect: data-race
#endif
    }
}
