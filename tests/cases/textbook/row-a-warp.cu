__global__ void __launch_bounds__(128) rowSums(const float* a, float* sums, int rows, int cols) {
    int warp = (blockIdx.x * blockDim.x + threadIdx.x) / 32, lane = threadIdx.x & 31;
#ifdef FIXED
    if (warp >= rows) return;
#endif
    float s = 0;
    for (int c = lane; c < cols; c += 32) s += a[warp * cols + c];  // expect: out-of-bounds
    for (int d = 16; d; d >>= 1) s += __shfl_xor_sync(~0u, s, d);
    if (lane == 0) sums[warp] = s;
}
