// The filter is run with radius 3, which needs 7 weights, but the __constant__ table holds only 5.
#include <iostream>
#include <vector>

#ifndef FIXED
__constant__ int weight[] = {1, 4, 6, 4, 1};
#else
__constant__ int weight[] = {1, 6, 15, 20, 15, 6, 1};
#endif

__global__ void blur(const int *in, int *out, int n, int radius)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n) return;

    int sum = 0, norm = 0;
    for (int k = -radius; k <= radius; k++) {
        int w = weight[k + radius];  // expect: out-of-bounds
        sum += w * in[min(max(i + k, 0), n - 1)];
        norm += w;
    }
    out[i] = sum / norm;
}

int main()
{
    const int n = 400, radius = 3;
    std::vector<int> line(n), soft(n);
    for (int i = 0; i < n; i++) line[i] = (i / 10) % 2 ? 240 : 16;

    int *d_line, *d_soft;
    cudaMalloc(&d_line, n * sizeof(int));
    cudaMalloc(&d_soft, n * sizeof(int));
    cudaMemcpy(d_line, line.data(), n * sizeof(int), cudaMemcpyHostToDevice);

    blur<<<(n + 63) / 64, 64>>>(d_line, d_soft, n, radius);
    cudaMemcpy(soft.data(), d_soft, n * sizeof(int), cudaMemcpyDeviceToHost);

    for (int i = 7; i < 13; i++) std::cout << soft[i] << " ";
    std::cout << "\n";

    cudaFree(d_line);
    cudaFree(d_soft);
    return 0;
}
