__global__ void spmv(int rows, const int* starts, const int* columns, const float* values,
                     const float* x, float* y) {
    int row = blockIdx.x * blockDim.x + threadIdx.x;
    if (row < rows) {
        float dot = 0;
#ifdef FIXED
        for (int j = starts[row]; j < starts[row + 1]; ++j)
#else
        for (int j = starts[row]; j <= starts[row + 1]; ++j)
#endif
            dot += values[j] * x[columns[j]];  // expect: out-of-bounds
        y[row] = dot;
    }
}
