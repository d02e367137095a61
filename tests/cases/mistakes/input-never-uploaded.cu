// The second input is allocated on the device but never copied there, so the kernel reads
// uninitialised device memory.
#include <array>
#include <iostream>

constexpr int kItems = 300;

__global__ void lineTotals(const int* price, const int* quantity, int* total)
{
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < kItems)
        total[i] = price[i] * quantity[i];  // expect: uninitialized-read
}

int main()
{
    std::array<int, kItems> price{}, quantity{}, total{};
    for (int i = 0; i < kItems; ++i) {
        price[i] = 10 + i;
        quantity[i] = 1 + i % 5;
    }

    const auto bytes = kItems * sizeof(int);
    int *dPrice, *dQuantity, *dTotal;
    cudaMalloc(&dPrice, bytes);
    cudaMalloc(&dQuantity, bytes);
    cudaMalloc(&dTotal, bytes);

    cudaMemcpy(dPrice, price.data(), bytes, cudaMemcpyHostToDevice);
#ifdef FIXED
    cudaMemcpy(dQuantity, quantity.data(), bytes, cudaMemcpyHostToDevice);
#endif
    lineTotals<<<3, 128>>>(dPrice, dQuantity, dTotal);
    cudaMemcpy(total.data(), dTotal, bytes, cudaMemcpyDeviceToHost);

    long bill = 0;
    for (int t : total) bill += t;
    std::cout << "bill = " << bill << '\n';

    cudaFree(dPrice);
    cudaFree(dQuantity);
    cudaFree(dTotal);
}
