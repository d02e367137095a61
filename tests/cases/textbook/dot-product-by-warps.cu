__inline__ __device__ real warpSum(real v) {
    for (int offset = 16; offset > 0; offset >>= 1) v += __shfl_down_sync(0xffffffff, v, offset);
    return v;
}

__global__ void dot(const real* u, const real* v, real* result, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    real sum = warpSum(i < n ? u[i] * v[i] : 0);
#ifdef FIXED
    if (threadIdx.x % 32 == 0) atomicAdd(result, sum);
#else
    if (threadIdx.x % 32 == 0) *result += sum;  // expect: data-race
#endif
}
