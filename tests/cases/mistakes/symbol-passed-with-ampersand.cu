// cudaMemcpyToSymbol is given &limits instead of the symbol itself, so the call fails and the
// constant keeps its zero value.
#include <cstdio>
#include <vector>

struct Range { int low, high; };

__constant__ Range limits;

__global__ void clampAll(int *samples, int n)
{
    int i = threadIdx.x + blockDim.x * blockIdx.x;
    if (i < n)
        samples[i] = min(max(samples[i], limits.low), limits.high);
}

int main()
{
    const int n = 256;
    std::vector<int> samples(n);
    for (int i = 0; i < n; i++)
        samples[i] = i - 100;

    Range wanted = {-20, 75};
#ifndef FIXED
    cudaMemcpyToSymbol(&limits, &wanted, sizeof(Range));  // expect: api-error
#else
    cudaMemcpyToSymbol(limits, &wanted, sizeof(Range));
#endif

    int *d_samples;
    cudaMalloc(&d_samples, n * sizeof(int));
    cudaMemcpy(d_samples, &samples[0], n * sizeof(int), cudaMemcpyHostToDevice);
    clampAll<<<2, 128>>>(d_samples, n);
    cudaMemcpy(&samples[0], d_samples, n * sizeof(int), cudaMemcpyDeviceToHost);

    printf("%d %d %d\n", samples[0], samples[110], samples[n - 1]);
    cudaFree(d_samples);
    return 0;
}
