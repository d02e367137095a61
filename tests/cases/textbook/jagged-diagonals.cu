__global__ void jds(int rows, float* data, int* starts, int* lengths, int* original, float* y) {
    int row = blockIdx.x * blockDim.x + threadIdx.x;
    if (row >= rows) return;
    float sum = 0;
    for (int s = 0; s < lengths[row]; s++) sum += data[starts[s] + row];
#ifdef FIXED
    y[original[row]] = sum;
#else
    y[original[row + 1]] = sum;  // expect: out-of-bounds // expect: data-race
#endif
}
