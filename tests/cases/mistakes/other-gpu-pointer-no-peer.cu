// A kernel on GPU 1 reads a buffer allocated on GPU 0 although peer access was never enabled.
// options: --gpus 2
#include <stdio.h>

#define N 1024

__global__ void oddNumbers(int *seq)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    seq[i] = 2 * i + 1;
}

__global__ void mirror(const int *src, int *dst)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    dst[i] = src[N - 1 - i];  // expect: wrong-device
}

int main()
{
    int *first, *second;
    int host[N] = {0};

    cudaSetDevice(0);
    cudaMalloc(&first, N * sizeof(int));
    oddNumbers<<<N / 256, 256>>>(first);
    cudaDeviceSynchronize();

    cudaSetDevice(1);
#ifdef FIXED
    cudaDeviceEnablePeerAccess(0, 0);
#endif
    cudaMalloc(&second, N * sizeof(int));
    mirror<<<N / 256, 256>>>(first, second);
    cudaMemcpy(host, second, N * sizeof(int), cudaMemcpyDeviceToHost);
    printf("%d %d %d\n", host[0], host[1], host[N - 1]);

    cudaFree(second);
    cudaSetDevice(0);
    cudaFree(first);
    return 0;
}
