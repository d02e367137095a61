// The program sees that its launch failed and leaves early; the leak follows from that.
#include <cstdio>
#include <cstdlib>

__global__ void fill(int *v) { v[threadIdx.y * blockDim.x + threadIdx.x] = 1; }

int main()
{
    int *d;
    cudaMalloc(&d, 4096 * sizeof(int));
#ifndef FIXED
    fill<<<1, dim3(64, 64)>>>(d);  // expect: invalid-launch warning
#else
    fill<<<1, dim3(32, 32)>>>(d);
#endif
    if (cudaError_t e = cudaGetLastError()) {
        puts(cudaGetErrorString(e));
        exit(1);
    }
    cudaFree(d);
}
