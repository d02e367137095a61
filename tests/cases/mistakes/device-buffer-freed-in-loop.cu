// cudaFree sits inside the loop, so the second pass launches the kernel on, and copies from, a
// buffer that has been freed.
#include <stdio.h>

#define COUNT 128

__global__ void powers(long long *out, int exponent)
{
    int base = blockIdx.x * blockDim.x + threadIdx.x;
    long long value = 1;
    for (int e = 0; e < exponent; e++)
        value *= base;
    out[base] = value;  // expect: use-after-free
}

int main(void)
{
    long long results[COUNT] = {0};
    long long *d_results;
    cudaMalloc((void **)&d_results, sizeof(results));

    for (int exponent = 2; exponent <= 3; exponent++)
    {
        powers<<<2, COUNT / 2>>>(d_results, exponent);
        cudaMemcpy(results, d_results, sizeof(results), cudaMemcpyDeviceToHost);
        printf("127^%d = %lld\n", exponent, results[127]);
#ifndef FIXED
        cudaFree(d_results);
#endif
    }
#ifdef FIXED
    cudaFree(d_results);
#endif

    return 0;
}
