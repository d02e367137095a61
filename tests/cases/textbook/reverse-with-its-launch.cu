__global__ void reverse(int* values, int n) {
    extern __shared__ int copy[];
    copy[threadIdx.x] = values[threadIdx.x];  // expect: out-of-bounds
    __syncthreads();
    values[threadIdx.x] = copy[n - 1 - threadIdx.x];
}

void reverseOnGpu(int* values) {
    const int n = 24;
    dim3 threads(n);
#ifdef FIXED
    reverse<<<1, threads, n * sizeof(int)>>>(values, n);
#else
    reverse<<<1, threads, n>>>(values, n);
#endif
}
