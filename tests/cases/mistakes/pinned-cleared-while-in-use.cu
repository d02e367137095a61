// memset clears a pinned buffer that a kernel may still be reading.
#include <cstring>

__global__ void copy(int *to, const int *from) { to[threadIdx.x] = from[threadIdx.x]; }

int main()
{
    int *h, *d;
    cudaMallocHost(&h, 32);
    cudaMalloc(&d, 32);
    memset(h, 1, 32);
    copy<<<1, 8>>>(d, h);
#ifdef FIXED
    cudaDeviceSynchronize();
#endif
    memset(h, 0, 32);  // expect: missing-sync
    cudaFree(d);
    cudaFreeHost(h);
}
