#define BLOCK 16
#define RADIUS 2
__constant__ float weights[2 * RADIUS + 1];

__global__ void convolve(const float* signal, float* filtered, int samples) {
#ifdef FIXED
    __shared__ float tile[BLOCK + 2 * RADIUS];
#else
    __shared__ float tile[BLOCK + RADIUS];
#endif
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    int own = threadIdx.x + RADIUS;
    tile[own] = i < samples ? signal[i] : 0;
    if (threadIdx.x < RADIUS) {
        tile[own - RADIUS] = i >= RADIUS ? signal[i - RADIUS] : 0;
        tile[own + blockDim.x] = i + blockDim.x < samples ? signal[i + blockDim.x] : 0;  // expect: out-of-bounds
    }
    __syncthreads();
    float sum = 0;
    for (int j = -RADIUS; j <= RADIUS; ++j) sum += weights[j + RADIUS] * tile[own + j];
    if (i < samples) filtered[i] = sum;
}
