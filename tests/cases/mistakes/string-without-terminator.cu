// The kernel writes no terminator, and puts reads on.
#include <cstdio>

__global__ void spell(char *s) { s[threadIdx.x] = threadIdx.x < 5 ? 'a' + threadIdx.x : 0; }

int main()
{
    char h[16], *d;
    cudaMalloc(&d, sizeof h);
#ifndef FIXED
    spell<<<1, 5>>>(d);
#else
    spell<<<1, 6>>>(d);
#endif
    cudaMemcpy(h, d, sizeof h, cudaMemcpyDeviceToHost);
    cudaFree(d);
    puts(h);  // expect: unwritten-output
}
