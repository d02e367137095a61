struct Coo {
    unsigned numRows, numCols, numNonzeros;
    unsigned *rowIdx, *colIdx;
    float* value;
};

__global__ void spmv(Coo matrix, const float* x, float* y) {
    unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < matrix.numNonzeros) {
        float term = matrix.value[i] * x[matrix.colIdx[i]];
#ifdef FIXED
        atomicAdd(&y[matrix.rowIdx[i]], term);
#else
        y[matrix.rowIdx[i]] += term;  // expect: data-race
#endif
    }
}
