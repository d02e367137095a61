// The download fetches a quarter of the results, and the host prints them all.
// says: bytes are due
#include <cstdio>
#include <cstdlib>

__global__ void fill(int *v) { v[threadIdx.x] = 1; }

int main()
{
    int n = 16, *h = (int *)malloc(n * sizeof(int)), *d;
    cudaMalloc(&d, n * sizeof(int));
    fill<<<1, n>>>(d);
#ifndef FIXED
    cudaMemcpy(h, d, n, cudaMemcpyDeviceToHost);
#else
    cudaMemcpy(h, d, n * sizeof(int), cudaMemcpyDeviceToHost);
#endif
    for (int i = 0; i < n; i++) printf("%d ", h[i]);  // expect: unwritten-output warning
    cudaFree(d);
    free(h);
}
