#include <cstdio>

__global__ void stamp(int* cells) {
    cells[threadIdx.x] = threadIdx.x;
}

int main() {
    cudaSetDevice(1);
    int device = 0;
    cudaGetDevice(&device);
    printf("on GPU %d\n", device);
    int* cells;
    cudaMalloc(&cells, 8 * sizeof(int));
    stamp<<<1, 8>>>(cells);
    cudaFree(cells);
}
