__global__ void tick(unsigned* clocks) {
    clocks[threadIdx.x] += 1;
}

int main() {
    unsigned* clocks;
    cudaMalloc(&clocks, 8 * sizeof(unsigned));
    cudaMemset(clocks, 0, 8 * sizeof(unsigned));
    while (true) {
        tick<<<1, 8>>>(clocks);
        cudaDeviceSynchronize();
    }
}
