// The host never fills one input, and uploads it all the same.
// never says: no copy
// says: copies it from h
#include <cstdlib>

__global__ void twice(float *v) { v[threadIdx.x] *= 2; }  // expect: uninitialized-read

int main()
{
#ifndef FIXED
    float *h = (float *)malloc(32), *d;
#else
    float *h = (float *)calloc(8, 4), *d;
#endif
    cudaMalloc(&d, 32);
    cudaMemcpy(d, h, 32, cudaMemcpyHostToDevice);
    twice<<<1, 8>>>(d);
    cudaFree(d);
    free(h);
}
