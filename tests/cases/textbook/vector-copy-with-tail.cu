__global__ void copyByFours(const int* in, int* out, int n) {
    int first = blockIdx.x * blockDim.x + threadIdx.x;
#ifdef FIXED
    for (int i = first; i < n / 4; i += blockDim.x * gridDim.x)
#else
    for (int i = first; i < n; i += blockDim.x * gridDim.x)
#endif
        ((int4*)out)[i] = ((const int4*)in)[i];  // expect: out-of-bounds
    if (first == 0) {
        for (int left = n % 4; left > 0; --left) out[n - left] = in[n - left];
    }
}
