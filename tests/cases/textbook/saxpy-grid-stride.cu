__global__ void saxpy(size_t count, float alpha, const float* __restrict__ x, float* y) {
#ifdef FIXED
    size_t step = (size_t)gridDim.x * blockDim.x;
#else
    size_t step = blockDim.x;
#endif
    for (size_t i = blockIdx.x * blockDim.x + threadIdx.x; i < count; i += step)
        y[i] = alpha * x[i] + y[i];  // expect: data-race
}
