// The helper's cudaMalloc fills its own by-value copy of the pointer, so the caller's pointer is
// still NULL when the kernel reads it.
#include <stdio.h>

#define LEN 512

__global__ void toFahrenheit(const float *celsius, float *result)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    result[i] = celsius[i] * 1.8f + 32.0f;  // expect: null-pointer
}

#ifndef FIXED
void upload(float *dst, const float *src, int len)
#else
void upload(float *&dst, const float *src, int len)
#endif
{
    cudaMalloc((void **)&dst, len * sizeof(float));
    cudaMemcpy(dst, src, len * sizeof(float), cudaMemcpyHostToDevice);
}

int main()
{
    static float temps[LEN], converted[LEN];
    for (int i = 0; i < LEN; i++)
        temps[i] = 5.0f * (i % 21);

    float *d_temps = NULL;
    float *d_converted = NULL;
    upload(d_temps, temps, LEN);
    cudaMalloc((void **)&d_converted, LEN * sizeof(float));

    toFahrenheit<<<LEN / 128, 128>>>(d_temps, d_converted);
    cudaMemcpy(converted, d_converted, LEN * sizeof(float), cudaMemcpyDeviceToHost);

    printf("%.0f C = %.1f F\n", temps[4], converted[4]);
    printf("%.0f C = %.1f F\n", temps[20], converted[20]);

    cudaFree(d_temps);
    cudaFree(d_converted);
    return 0;
}
