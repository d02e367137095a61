__global__ void correlate(const float* input, const float* taps, float* output, int length, int size) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
#ifdef FIXED
    if (i < length - size + 1) {
#else
    if (i < length) {
#endif
        float sum = 0;
        for (int j = 0; j < size; ++j) sum += input[i + j] * taps[j];  // expect: out-of-bounds
        output[i] = sum;
    }
}
