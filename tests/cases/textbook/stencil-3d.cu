__global__ void smooth(const float* in, float* out, unsigned N) {
    unsigned i = blockIdx.z * blockDim.z + threadIdx.z;
    unsigned j = blockIdx.y * blockDim.y + threadIdx.y;
    unsigned k = blockIdx.x * blockDim.x + threadIdx.x;
#ifdef FIXED
    if (i >= 1 && i < N - 1 && j >= 1 && j < N - 1 && k >= 1 && k < N - 1) {
#else
    if (i >= 1 && i < N && j >= 1 && j < N - 1 && k >= 1 && k < N - 1) {
#endif
        unsigned at = i * N * N + j * N + k;
        out[at] = in[at - 1] + in[at + 1] + in[at - N] + in[at + N] + in[at - N * N] + in[at + N * N];  // expect: out-of-bounds
    }
}
