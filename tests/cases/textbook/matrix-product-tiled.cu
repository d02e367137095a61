#define TILE 8

__global__ void tiled(float* left, float* right, float* result, int p, int q, int r) {
    __shared__ float l[TILE][TILE];
    __shared__ float t[TILE][TILE];
    int tx = threadIdx.x, ty = threadIdx.y;
    int y = blockIdx.y * TILE + ty, x = blockIdx.x * TILE + tx;
    float sum = 0;
    for (int phase = 0; phase < (q + TILE - 1) / TILE; ++phase) {
        l[ty][tx] = y < p && phase * TILE + tx < q ? left[y * q + phase * TILE + tx] : 0;
#ifdef FIXED
        t[ty][tx] = phase * TILE + ty < q && x < r ? right[(phase * TILE + ty) * r + x] : 0;
#else
        t[ty][tx] = x < r ? right[(phase * TILE + ty) * r + x] : 0;  // expect: out-of-bounds
#endif
        __syncthreads();
        for (int k = 0; k < TILE; ++k) sum += l[ty][k] * t[k][tx];
        __syncthreads();
    }
    if (y < p && x < r) result[y * r + x] = sum;
}
