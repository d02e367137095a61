__global__ void add(int* cells) {
    cells[threadIdx.x] += 1;
}

__global__ void mirror(const int* cells, int* copy) {
    copy[threadIdx.x] = -cells[threadIdx.x];
}

int main() {
    const int rounds = 6;
    int *cells, *copy;
    cudaMalloc(&cells, 8 * sizeof(int));
    cudaMalloc(&copy, 8 * sizeof(int));
    cudaMemset(cells, 0, 8 * sizeof(int));
    for (int round = 0; round < rounds; ++round) {
        add<<<1, 8>>>(cells);
        mirror<<<1, 8>>>(cells, copy);
    }
    add<<<1, 4>>>(cells);
    cudaFree(cells);
    cudaFree(copy);
}
