// The malloc'd array that the helper returns is released with cudaFree instead of free.
#include <stdio.h>
#include <stdlib.h>

__global__ void collatz(int *steps, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n) return;
    int v = i + 1, s = 0;
    while (v != 1) {
        v = (v % 2) ? 3 * v + 1 : v / 2;
        s++;
    }
    steps[i] = s;
}

int *fetch(const int *src, int n)
{
    int *copy = (int *)malloc(n * sizeof(int));
    cudaMemcpy(copy, src, n * sizeof(int), cudaMemcpyDeviceToHost);
    return copy;
}

int main()
{
    int n = 100;
    int *steps;
    cudaMalloc((void **)&steps, n * sizeof(int));
    collatz<<<1, 128>>>(steps, n);

    int *result = fetch(steps, n);
    printf("27 takes %d steps, 97 takes %d\n", result[26], result[96]);

    cudaFree(steps);
#ifndef FIXED
    cudaFree(result);  // expect: invalid-free
#else
    free(result);
#endif
    return 0;
}
