// The pointer is taken from a temporary std::vector that is destroyed at the end of that
// statement, so cudaMemcpy reads freed host memory.
#include <iostream>
#include <vector>

std::vector<float> makeRamp(int n)
{
    std::vector<float> ramp(n);
    for (int i = 0; i < n; i++)
        ramp[i] = 0.5f * i;
    return ramp;
}

__global__ void squareEach(float *v, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) v[i] = v[i] * v[i];
}

int main()
{
    const int n = 400;
#ifndef FIXED
    const float *input = makeRamp(n).data();
#else
    const std::vector<float> ramp = makeRamp(n);
    const float *input = ramp.data();
#endif

    float *d_v = nullptr;
    cudaMalloc(&d_v, n * sizeof(float));
    cudaMemcpy(d_v, input, n * sizeof(float), cudaMemcpyHostToDevice);  // expect: use-after-free

    squareEach<<<(n + 63) / 64, 64>>>(d_v, n);

    std::vector<float> output(n);
    cudaMemcpy(output.data(), d_v, n * sizeof(float), cudaMemcpyDeviceToHost);
    std::cout << output[1] << " " << output[3] << " " << output[200] << std::endl;

    cudaFree(d_v);
    return 0;
}
