// The barrier sits after the reduction loop instead of inside it, so a step reads partial sums
// that other threads are still updating.
// says: a barrier is missing inside the loop
#include <stdio.h>

#define THREADS 256
#define BLOCKS 4

__global__ void sumOfSquares(const int *data, int *perBlock)
{
    __shared__ int partial[THREADS];
    int t = threadIdx.x;
    int v = data[blockIdx.x * THREADS + t];
    partial[t] = v * v;
    __syncthreads();

    for (int half = THREADS / 2; half > 0; half /= 2) {
        if (t < half)
            partial[t] += partial[t + half];  // expect: data-race
#ifdef FIXED
        __syncthreads();
#endif
    }
#ifndef FIXED
    __syncthreads();
#endif

    if (t == 0) perBlock[blockIdx.x] = partial[0];
}

int main()
{
    int data[THREADS * BLOCKS], perBlock[BLOCKS];
    for (int i = 0; i < THREADS * BLOCKS; i++) data[i] = i % 10;

    int *gpuData, *gpuPerBlock;
    cudaMalloc(&gpuData, sizeof data);
    cudaMalloc(&gpuPerBlock, sizeof perBlock);
    cudaMemcpy(gpuData, data, sizeof data, cudaMemcpyHostToDevice);

    sumOfSquares<<<BLOCKS, THREADS>>>(gpuData, gpuPerBlock);
    cudaMemcpy(perBlock, gpuPerBlock, sizeof perBlock, cudaMemcpyDeviceToHost);

    int total = 0;
    for (int b = 0; b < BLOCKS; b++) total += perBlock[b];
    printf("sum of squares: %d\n", total);

    cudaFree(gpuData);
    cudaFree(gpuPerBlock);
    return 0;
}
