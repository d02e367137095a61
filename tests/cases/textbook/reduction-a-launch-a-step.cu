__global__ void fold(float* a, int n, int stride) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
#ifdef FIXED
    if (i < stride && i + stride < n) a[i] += a[i + stride];
#else
    if (i < stride && i + stride <= n) a[i] += a[i + stride];  // expect: out-of-bounds
#endif
}
