// The kernel is given the buffer's size in bytes as its element count, so its loop runs four times
// past the end of both arrays.
// says: the kernel takes size = 2400 for a number of elements
#include <stdio.h>
#include <stdlib.h>

#define N 600

__global__ void deposit(int *balance, const int *amount, int size)
{
    int step = gridDim.x * blockDim.x;
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < size; i += step)
        balance[i] += amount[i];  // expect: out-of-bounds
}

int main()
{
    int size = N * sizeof(int);
    int *balance = (int *)malloc(size);
    int *amount = (int *)malloc(size);
    for (int i = 0; i < N; i++) {
        balance[i] = 100;
        amount[i] = i;
    }

    int *d_balance, *d_amount;
    cudaMalloc((void **)&d_balance, size);
    cudaMalloc((void **)&d_amount, size);
    cudaMemcpy(d_balance, balance, size, cudaMemcpyHostToDevice);
    cudaMemcpy(d_amount, amount, size, cudaMemcpyHostToDevice);

#ifndef FIXED
    deposit<<<2, 128>>>(d_balance, d_amount, size);
#else
    deposit<<<2, 128>>>(d_balance, d_amount, N);
#endif

    cudaMemcpy(balance, d_balance, size, cudaMemcpyDeviceToHost);
    printf("%d %d %d\n", balance[0], balance[N / 2], balance[N - 1]);

    cudaFree(d_balance);
    cudaFree(d_amount);
    free(balance);
    free(amount);
    return 0;
}
