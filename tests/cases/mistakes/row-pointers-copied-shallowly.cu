// An array of host row pointers is uploaded as it is.
// says: shallow copy
#include <cstdlib>

__global__ void clear(int **rows) { rows[threadIdx.y][threadIdx.x] = 0; }  // expect: host-pointer-on-device

int main()
{
    int *rows[3], **d;
#ifndef FIXED
    for (int r = 0; r < 3; r++) rows[r] = (int *)malloc(16);
#else
    for (int r = 0; r < 3; r++) cudaMalloc(&rows[r], 16);
#endif
    cudaMalloc(&d, sizeof rows);
    cudaMemcpy(d, rows, sizeof rows, cudaMemcpyHostToDevice);
    clear<<<1, dim3(4, 3)>>>(d);
    cudaFree(d);
#ifdef FIXED
    for (int *row : rows) cudaFree(row);
#endif
}
