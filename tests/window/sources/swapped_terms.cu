#include <cstdio>

__global__ void clear(int* marks, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) marks[i] = 0;
}

__global__ void number(int* marks) {
    int i = blockIdx.x + blockDim.x * threadIdx.x;
    marks[i] = i;
}

int main() {
    const int n = 12;
    int* marks;
    cudaMalloc(&marks, n * sizeof(int));
    clear<<<2, 8>>>(marks, n);
    number<<<3, 4>>>(marks);
    cudaDeviceSynchronize();
    printf("<b>numbered</b> %d\n", n);
    cudaFree(marks);
}
