// The integer division truncates before ceil sees it, so the last partial block is not launched
// and the final 208 results are never written.
// says: the grid's size is rounded down
#include <cmath>
#include <iostream>
#include <numeric>
#include <vector>

template <typename T>
__global__ void cubes(T *out, int n)
{
    int idx = blockIdx.x * blockDim.x + threadIdx.x;
    if (idx < n) {
        T v = idx;
        out[idx] = v * v * v;
    }
}

int main()
{
    const int n = 2000;
    const int blockSize = 256;
    std::vector<long long> result(n);

    long long *d_result = nullptr;
    cudaMalloc(&d_result, n * sizeof(long long));

#ifndef FIXED
    int gridSize = (int)std::ceil(n / blockSize);
#else
    int gridSize = (int)std::ceil(n / (double)blockSize);
#endif
    cubes<long long><<<gridSize, blockSize>>>(d_result, n);
    cudaMemcpy(result.data(), d_result, n * sizeof(long long), cudaMemcpyDeviceToHost);

    long long total = std::accumulate(result.begin(), result.end(), 0LL);  // expect: unwritten-output
    std::cout << "sum of cubes below " << n << " = " << total << "\n";

    cudaFree(d_result);
    return 0;
}
