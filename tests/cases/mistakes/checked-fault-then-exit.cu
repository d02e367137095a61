// A check macro reports a kernel's fault and exits; the error and the leak fold under the fault.
#include <cstdio>
#include <cstdlib>
#define CHECK(call) do { cudaError_t e = call; if (e) { puts(cudaGetErrorName(e)); exit(1); } } while (0)

__global__ void fill(int *v) { v[threadIdx.x] = 1; }  // expect: host-pointer-on-device

int main()
{
    int h[8], *d;
    CHECK(cudaMalloc(&d, sizeof h));
#ifndef FIXED
    fill<<<1, 8>>>(h);
#else
    fill<<<1, 8>>>(d);
#endif
    CHECK(cudaGetLastError());
    CHECK(cudaMemcpy(h, d, sizeof h, cudaMemcpyDeviceToHost));
    CHECK(cudaFree(d));
}
