__global__ void spmv_ell(int num_rows, const float* data, const int* col_index, int num_elem,
                         const float* x, float* y) {
    int row = blockIdx.x * blockDim.x + threadIdx.x;
#ifdef FIXED
    if (row >= num_rows) return;
#else
    if (row > num_rows) return;
#endif
    float dot = 0;
    for (int i = 0; i < num_elem; i++)
        dot += data[row + i * num_rows] * x[col_index[row + i * num_rows]];  // expect: out-of-bounds
    y[row] = dot;
}
