// The launch passes the std::vector's own storage for the weights although a device copy was made,
// so the kernel reads pageable host memory.
#include <iostream>
#include <numeric>
#include <vector>

template <typename T>
__global__ void applyWeights(T *values, const T *weights, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        values[i] *= weights[i];  // expect: host-pointer-on-device
}

int main()
{
    const int n = 600;
    std::vector<double> values(n), weights(n);
    for (int i = 0; i < n; i++) {
        values[i] = i;
        weights[i] = 0.5 * (i % 4);
    }

    const size_t bytes = n * sizeof(double);
    double *d_values, *d_weights;
    cudaMalloc(&d_values, bytes);
    cudaMalloc(&d_weights, bytes);
    cudaMemcpy(d_values, values.data(), bytes, cudaMemcpyHostToDevice);
    cudaMemcpy(d_weights, weights.data(), bytes, cudaMemcpyHostToDevice);

#ifndef FIXED
    applyWeights<double><<<(n + 127) / 128, 128>>>(d_values, weights.data(), n);
#else
    applyWeights<double><<<(n + 127) / 128, 128>>>(d_values, d_weights, n);
#endif

    cudaMemcpy(values.data(), d_values, bytes, cudaMemcpyDeviceToHost);
    std::cout << "weighted sum: " << std::accumulate(values.begin(), values.end(), 0.0) << std::endl;

    cudaFree(d_values);
    cudaFree(d_weights);
    return 0;
}
