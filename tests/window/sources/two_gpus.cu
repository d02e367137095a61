#include <thread>

__global__ void stamp(int* cells) {
    cells[threadIdx.x] = 1;
}

int main() {
    cudaSetDevice(1);
    int* cells;
    cudaMalloc(&cells, 8 * sizeof(int));
    cudaStream_t side;
    cudaStreamCreate(&side);
    stamp<<<1, 8, 0, side>>>(cells);
    cudaStreamSynchronize(side);
    std::thread([cells] { stamp<<<1, 8>>>(cells); }).join();
    cudaFree(cells);
}
