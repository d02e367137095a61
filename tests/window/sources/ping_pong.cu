#include <cstdio>
#include <utility>

__global__ void twice(const int* from, int* to) {
    to[threadIdx.x] = 2 * from[threadIdx.x];
}

int main() {
    int* values = new int[8]{1, 2, 3, 4, 5, 6, 7, 8};
    int *current, *next;
    cudaMalloc(&current, 8 * sizeof(int));
    cudaMalloc(&next, 8 * sizeof(int));
    cudaMemcpy(current, values, 8 * sizeof(int), cudaMemcpyHostToDevice);
    for (int round = 0; round < 21; ++round) {
        twice<<<1, 8>>>(current, next);
        std::swap(current, next);
    }
    cudaMemcpy(values, current, 8 * sizeof(int), cudaMemcpyDeviceToHost);
    cudaFree(current);
    cudaFree(next);
    delete[] values;
    printf("%d\n", values[7]);
}
