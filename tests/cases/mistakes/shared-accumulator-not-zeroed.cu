// The per-block counters in shared memory are added to without being set to zero first.
#include <stdio.h>

#define FACES 6
#define ROLLS 3000

__global__ void tallyDice(const int *rolls, int n, int *counts)
{
    __shared__ int local[FACES];
#ifdef FIXED
    if (threadIdx.x < FACES) local[threadIdx.x] = 0;
    __syncthreads();
#endif

    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        atomicAdd(&local[rolls[i] - 1], 1);  // expect: uninitialized-read
    __syncthreads();

    if (threadIdx.x < FACES)
        atomicAdd(&counts[threadIdx.x], local[threadIdx.x]);
}

int main(void)
{
    static int rolls[ROLLS];
    int counts[FACES] = {0};
    for (int i = 0; i < ROLLS; i++) rolls[i] = (i * i + i / 7) % FACES + 1;

    int *d_rolls, *d_counts;
    cudaMalloc((void **)&d_rolls, sizeof(rolls));
    cudaMalloc((void **)&d_counts, sizeof(counts));
    cudaMemcpy(d_rolls, rolls, sizeof(rolls), cudaMemcpyHostToDevice);
    cudaMemcpy(d_counts, counts, sizeof(counts), cudaMemcpyHostToDevice);

    tallyDice<<<(ROLLS + 255) / 256, 256>>>(d_rolls, ROLLS, d_counts);
    cudaMemcpy(counts, d_counts, sizeof(counts), cudaMemcpyDeviceToHost);

    for (int f = 0; f < FACES; f++) printf("%d: %d\n", f + 1, counts[f]);

    cudaFree(d_rolls);
    cudaFree(d_counts);
    return 0;
}
