__global__ void upsweep(int* data, int length, int twod) {
    int i = (blockIdx.x * blockDim.x + threadIdx.x) * twod * 2;
#ifdef FIXED
    if (i < length)
#endif
        data[i + 2 * twod - 1] += data[i + twod - 1];  // expect: out-of-bounds
}
