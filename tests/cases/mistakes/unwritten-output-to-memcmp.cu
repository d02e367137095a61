// Unwritten results are first used inside memcmp.
#include <cstring>

__global__ void fill(int *v) { v[threadIdx.x] = 0; }

int main()
{
    int h[8], wanted[8] = {}, *d;
    cudaMalloc(&d, sizeof h);
#ifndef FIXED
    fill<<<8, 1>>>(d);  // expect: data-race warning
#else
    fill<<<1, 8>>>(d);
#endif
    cudaMemcpy(h, d, sizeof h, cudaMemcpyDeviceToHost);
    cudaFree(d);
    return memcmp(h, wanted, sizeof h);  // expect: unwritten-output
}
