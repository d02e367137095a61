__global__ void __launch_bounds__(64) total(const float* in, float* out, int n) {
    __shared__ float part[256];
    int t = threadIdx.x, i = blockIdx.x * blockDim.x + t;
    part[t] = i < n ? in[i] : 0;
    for (int s = blockDim.x / 2; s > 0; s /= 2) {
#ifdef FIXED
        __syncthreads();
#endif
        if (t < s) part[t] += part[t + s];  // expect: data-race
    }
    if (t == 0) out[blockIdx.x] = part[0];
}
