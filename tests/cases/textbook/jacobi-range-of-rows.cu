__global__ void jacobi(float* next, const float* a, float* norm, int iy_start, int iy_end, int nx) {
    int iy = blockIdx.y * blockDim.y + threadIdx.y + iy_start;
    int ix = blockIdx.x * blockDim.x + threadIdx.x + 1;
    if (iy >= iy_end || ix >= nx - 1) return;
    float value = 0.5f * (a[(iy + 1) * nx + ix] + a[(iy - 1) * nx + ix]);
    next[iy * nx + ix] = value;
#ifdef FIXED
    atomicAdd(norm, value * value);
#else
    *norm += value * value;  // expect: data-race
#endif
}
