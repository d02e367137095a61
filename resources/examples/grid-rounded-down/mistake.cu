#include <cstdio>

__global__ void fill(int* squares, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) squares[i] = i * i;
}

__global__ void sum(const int* squares, int* total, int n) {
    int i = threadIdx.x;
    if (i < n) atomicAdd(total, squares[i]);
}

int main() {
    const int n = 20, threads = 8;
    int *squares, *total, result;
    cudaMalloc(&squares, n * sizeof(int));
    cudaMalloc(&total, sizeof(int));
    cudaMemset(total, 0, sizeof(int));

    int blocks = n / threads;
    fill<<<blocks, threads>>>(squares, n);
    sum<<<1, n>>>(squares, total, n);
    cudaDeviceSynchronize();

    cudaMemcpy(&result, total, sizeof(int), cudaMemcpyDeviceToHost);
    printf("The squares below %d add up to %d.\n", n, result);
    cudaFree(squares);
    cudaFree(total);
}
