// dim3 block = (8, 8) is a comma expression, so only the first row is written.
#include <cstdio>

__global__ void fill(int *m) { m[threadIdx.y * 8 + threadIdx.x] = 1; }

int main()
{
    int h[64], *d;
    cudaMalloc(&d, sizeof h);
#ifndef FIXED
    dim3 block = (8, 8);
#else
    dim3 block(8, 8);
#endif
    fill<<<1, block>>>(d);
    cudaMemcpy(h, d, sizeof h, cudaMemcpyDeviceToHost);
    for (int x : h) printf("%d", x);  // expect: unwritten-output
    cudaFree(d);
}
