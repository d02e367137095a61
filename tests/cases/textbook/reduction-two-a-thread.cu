__global__ void reduce(const int* in, int* sums, unsigned n) {
    extern __shared__ int partial[];
    unsigned t = threadIdx.x;
    unsigned i = blockIdx.x * (blockDim.x * 2) + t;
    int sum = i < n ? in[i] : 0;
#ifdef FIXED
    if (i + blockDim.x < n)
#else
    if (i < n)
#endif
        sum += in[i + blockDim.x];  // expect: out-of-bounds
    partial[t] = sum;
    __syncthreads();
    for (unsigned s = blockDim.x / 2; s > 0; s >>= 1) {
        if (t < s) partial[t] += partial[t + s];
        __syncthreads();
    }
    if (t == 0) sums[blockIdx.x] = partial[0];
}
