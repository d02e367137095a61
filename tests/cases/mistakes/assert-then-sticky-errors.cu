// A device assert fails, and every later call returns its error.
#include <cassert>
#include <cstdio>

__global__ void root(float *v) { assert(v[threadIdx.x] >= 0); }  // expect: assertion

int main()
{
    float h[4] = {1, 4, 9, 16}, *d, *e;
#ifndef FIXED
    h[2] = -9;
#endif
    cudaMalloc(&d, sizeof h);
    cudaMemcpy(d, h, sizeof h, cudaMemcpyHostToDevice);
    root<<<1, 4>>>(d);
    cudaMemcpy(h, d, sizeof h, cudaMemcpyDeviceToHost);
    cudaMalloc(&e, 16);
    cudaMemset(e, 0, 16);
    cudaFree(e);
    cudaFree(d);
}
