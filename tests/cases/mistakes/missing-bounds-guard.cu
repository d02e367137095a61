// The grid is rounded up to 1024 threads for 1000 elements and the kernel never compares its index
// with the length.
// says: a guard is missing
#include <cstdio>
#include <cstdlib>

#define CHECK(call) do { cudaError_t e = (call); if (e != cudaSuccess) { \
    fprintf(stderr, "line %d: %s\n", __LINE__, cudaGetErrorString(e)); exit(1); } } while (0)

__global__ void relu(float *values, int length)
{
    int i = blockDim.x * blockIdx.x + threadIdx.x;
#ifdef FIXED
    if (i >= length) return;
#endif
    float v = values[i];  // expect: out-of-bounds
    values[i] = v > 0.0f ? v : 0.0f;
}

int main()
{
    const int length = 1000;
    float host[length];
    for (int i = 0; i < length; i++) host[i] = (float)(i % 11 - 5);

    float *dev;
    CHECK(cudaMalloc(&dev, length * sizeof(float)));
    CHECK(cudaMemcpy(dev, host, length * sizeof(float), cudaMemcpyHostToDevice));

    int threads = 128;
    int blocks = (length + threads - 1) / threads;
    relu<<<blocks, threads>>>(dev, length);
    CHECK(cudaGetLastError());
    CHECK(cudaMemcpy(host, dev, length * sizeof(float), cudaMemcpyDeviceToHost));

    float sum = 0.0f;
    for (int i = 0; i < length; i++) sum += host[i];
    printf("sum after activation: %.1f\n", sum);

    CHECK(cudaFree(dev));
    return 0;
}
