__global__ void transpose(const float* in, float* out, int rows, int cols) {
    int c = blockIdx.x * blockDim.x + threadIdx.x;
    int r = blockIdx.y * blockDim.y + threadIdx.y;
#ifdef FIXED
    if (r < rows && c < cols) out[c * rows + r] = in[r * cols + c];
#else
    if (r < rows && c < cols) out[c * cols + r] = in[r * cols + c];  // expect: out-of-bounds
#endif
}
