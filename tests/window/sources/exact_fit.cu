__global__ void stamp(int* cells) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    cells[i] = i;
}

int main() {
    int* cells;
    cudaMalloc(&cells, 24 * sizeof(int));
    stamp<<<3, 8>>>(cells);
    cudaFree(cells);
}
