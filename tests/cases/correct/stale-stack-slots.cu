// A buffer that held an unwritten download leaves the stack, and the library fills its successor.
#include <cstdio>
#include <ctime>
#include <string>

void download(int *d) { int h[512]; cudaMemcpy(h, d, sizeof h, cudaMemcpyDeviceToHost); }
int later()
{
    timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    cudaDeviceProp p;
    cudaGetDeviceProperties(&p, 0);
    std::string s = std::to_string(12345) + p.name;
    return now.tv_nsec < 0 || p.warpSize != 32 || s[0] != '1';
}

int main()
{
    int *d;
    cudaMalloc(&d, 2048);
    download(d);
    cudaFree(d);
    return later();
}
