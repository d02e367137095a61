struct Matrix {
    int width, height, stride;
    float* elements;
};

__device__ float& at(const Matrix m, int row, int col) {
    return m.elements[row * m.stride + col];
}

__global__ void multiply(const Matrix A, const Matrix B, Matrix C) {
    int row = blockIdx.y * blockDim.y + threadIdx.y;
    int col = blockIdx.x * blockDim.x + threadIdx.x;
    if (row < C.height && col < C.width) {
        float sum = 0;
#ifdef FIXED
        for (int e = 0; e < A.width; ++e)
#else
        for (int e = 0; e <= A.width; ++e)
#endif
            sum += at(A, row, e) * at(B, e, col);  // expect: out-of-bounds
        at(C, row, col) = sum;
    }
}
