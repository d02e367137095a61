// A first homework, which would run for hours.
#include <vector>

constexpr int n = 8192;

__global__ void multiply(const float* a, const float* b, float* c) {
    const int row = blockIdx.y * 16 + threadIdx.y, column = blockIdx.x * 16 + threadIdx.x;
    float sum = 0;
    for (int k = 0; k < n; ++k) sum += a[row * n + k] * b[k * n + column];
    c[row * n + column] = sum;
}

int main() {
    const size_t bytes = sizeof(float) * n * n;
    const std::vector<float> ones(n * n, 1);
    float *a, *b, *c;
    cudaMalloc(&a, bytes);
    cudaMalloc(&b, bytes);
    cudaMalloc(&c, bytes);
    cudaMemcpy(a, ones.data(), bytes, cudaMemcpyHostToDevice);
    cudaMemcpy(b, ones.data(), bytes, cudaMemcpyHostToDevice);
    multiply<<<dim3(n / 16, n / 16), dim3(16, 16)>>>(a, b, c);
    cudaDeviceSynchronize();
}
