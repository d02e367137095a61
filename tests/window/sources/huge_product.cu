#define N 4096
#define TILE 16

__global__ void multiply(const float* a, const float* b, float* c, int n) {
    int row = blockIdx.y * blockDim.y + threadIdx.y, col = blockIdx.x * blockDim.x + threadIdx.x;
    if (row >= n || col >= n) return;
    float sum = 0;
    for (int k = 0; k < n; ++k) sum += a[row * n + k] * b[k * n + col];
    c[row * n + col] = sum;
}

int main() {
    float *a, *c;
    cudaMalloc(&a, sizeof(float) * N * N);
    cudaMalloc(&c, sizeof(float) * N * N);
    cudaMemset(a, 0, sizeof(float) * N * N);
    multiply<<<dim3(N / TILE, N / TILE), dim3(TILE, TILE)>>>(a, a, c, N);
    cudaFree(a);
    cudaFree(c);
}
