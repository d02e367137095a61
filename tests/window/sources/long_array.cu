// Two races and one overrun, far apart among 16 million elements.
__global__ void poke(unsigned char* bytes, int n) {
    if (blockIdx.x < 2 && threadIdx.x == 0) {
        bytes[5000000] = blockIdx.x + 1;
        bytes[12345678] = blockIdx.x + 1;
    }
    if (blockIdx.x == gridDim.x - 1 && threadIdx.x == 0) {
        bytes[n + 2] = 1;
    }
}

int main() {
    const int n = 1 << 24;
    unsigned char* bytes;
    cudaMalloc(&bytes, n);
    cudaMemset(bytes, 9, n);
    cudaMemset(bytes + 12345679, 77, 1);
    poke<<<40, 256>>>(bytes, n);
    cudaDeviceSynchronize();
    cudaFree(bytes);
}
