__global__ void scatter(const float* in, const int* place, float* out, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
#ifdef FIXED
    if (i < n) out[place[i]] = in[i];
#else
    if (i < n) out[place[i] + 1] = in[i];  // expect: out-of-bounds
#endif
}
