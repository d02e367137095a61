__global__ void stamp(int* cells) {
    cells[threadIdx.x] = 10 * threadIdx.x;
}

int* cells;
cudaMalloc(&cells, 8 * sizeof(int));
stamp<<<1, 8>>>(cells);
cudaFree(cells);
