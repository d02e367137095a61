__global__ void square(float* M, float* N, float* P, int Width) {
    __shared__ float Ms[TILE_WIDTH][TILE_WIDTH];
    __shared__ float Ns[TILE_WIDTH][TILE_WIDTH];
    int row = blockIdx.y * TILE_WIDTH + threadIdx.y;
    int col = blockIdx.x * TILE_WIDTH + threadIdx.x;
    float value = 0;
    for (int m = 0; m < Width / TILE_WIDTH; ++m) {
        Ms[threadIdx.y][threadIdx.x] = M[row * Width + m * TILE_WIDTH + threadIdx.x];  // expect: data-race
        Ns[threadIdx.y][threadIdx.x] = N[(m * TILE_WIDTH + threadIdx.y) * Width + col];
        __syncthreads();
        for (int k = 0; k < TILE_WIDTH; ++k) value += Ms[threadIdx.y][k] * Ns[k][threadIdx.x];
#ifdef FIXED
        __syncthreads();
#endif
    }
    P[row * Width + col] = value;
}
