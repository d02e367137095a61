// The same board is passed as input and output, so cells are overwritten while neighbouring
// threads, including those of other blocks, still read them.
// says: board and next are the same array in this launch
#include <cstdio>
#ifdef FIXED
#include <utility>
#endif

#define SIZE 32

__global__ void generation(const int *board, int *next)
{
    int x = blockIdx.x * blockDim.x + threadIdx.x;
    int y = blockIdx.y * blockDim.y + threadIdx.y;

    int around = 0;
    for (int dy = -1; dy <= 1; dy++)
        for (int dx = -1; dx <= 1; dx++)
            if (dx != 0 || dy != 0)
                around += board[((y + dy + SIZE) % SIZE) * SIZE + (x + dx + SIZE) % SIZE];

    int alive = board[y * SIZE + x];
    next[y * SIZE + x] = (around == 3 || (alive && around == 2)) ? 1 : 0;  // expect: data-race
}

int main()
{
    int cells[SIZE * SIZE];
    for (int i = 0; i < SIZE * SIZE; i++) cells[i] = (i * i + i / 5) % 7 < 3;

    int *world;
    cudaMalloc(&world, sizeof(cells));
    cudaMemcpy(world, cells, sizeof(cells), cudaMemcpyHostToDevice);
#ifdef FIXED
    int *spare;
    cudaMalloc(&spare, sizeof(cells));
#endif

    dim3 block(8, 8), grid(SIZE / 8, SIZE / 8);
    for (int turn = 0; turn < 4; turn++) {
#ifndef FIXED
        generation<<<grid, block>>>(world, world);
#else
        generation<<<grid, block>>>(world, spare);
        std::swap(world, spare);
#endif
    }
    cudaMemcpy(cells, world, sizeof(cells), cudaMemcpyDeviceToHost);

    int population = 0;
    for (int i = 0; i < SIZE * SIZE; i++) population += cells[i];
    printf("population: %d\n", population);

    cudaFree(world);
#ifdef FIXED
    cudaFree(spare);
#endif
    return 0;
}
