// The global index adds blockIdx.x to blockDim.x instead of multiplying, so the blocks write
// overlapping elements and most of the output is never written.
// says: blockIdx.x is added to the index
#include <stdio.h>

#define COUNT 1024

__global__ void toFahrenheit(const float *celsius, float *result, int count)
{
#ifndef FIXED
    int id = blockIdx.x + blockDim.x + threadIdx.x;
#else
    int id = blockIdx.x * blockDim.x + threadIdx.x;
#endif
    if (id < count)
        result[id] = celsius[id] * 1.8f + 32.0f;  // expect: data-race warning
}

int main()
{
    float temps[COUNT], converted[COUNT];
    for (int i = 0; i < COUNT; i++)
        temps[i] = 5.0f * (i % 8);

    float *d_temps, *d_converted;
    cudaMalloc((void **)&d_temps, sizeof(temps));
    cudaMalloc((void **)&d_converted, sizeof(converted));
    cudaMemcpy(d_temps, temps, sizeof(temps), cudaMemcpyHostToDevice);

    toFahrenheit<<<4, 256>>>(d_temps, d_converted, COUNT);
    cudaMemcpy(converted, d_converted, sizeof(converted), cudaMemcpyDeviceToHost);

    double total = 0;
    for (int i = 0; i < COUNT; i++)
        total += converted[i];  // expect: unwritten-output
    printf("average: %.2f F\n", total / COUNT);

    cudaFree(d_temps);
    cudaFree(d_converted);
    return 0;
}
