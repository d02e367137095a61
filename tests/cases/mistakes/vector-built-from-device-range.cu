// A vector is constructed from a range of device memory.
#include <vector>

int main()
{
    int *d;
#ifndef FIXED
    cudaMalloc(&d, 64);
#else
    cudaMallocManaged(&d, 64);
#endif
    cudaMemset(d, 0, 64);
    cudaDeviceSynchronize();
    std::vector<int> h(d, d + 16);  // expect: device-pointer-on-host
    cudaFree(d);
    return h[5];
}
