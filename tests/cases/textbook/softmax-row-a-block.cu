__global__ void softmax(float* out, const float* inp, int N, int C) {
    extern __shared__ float sums[];
    const float* x = inp + blockIdx.x * C;
    float own = 0;
    for (int i = threadIdx.x; i < C; i += blockDim.x) own += expf(x[i] - x[0]);
    sums[threadIdx.x] = own;  // expect: data-race
#ifdef FIXED
    __syncthreads();
#endif
    float total = 0;
    for (int t = 0; t < blockDim.x; ++t) total += sums[t];
    for (int i = threadIdx.x; i < C; i += blockDim.x) out[blockIdx.x * C + i] = expf(x[i] - x[0]) / total;
}
