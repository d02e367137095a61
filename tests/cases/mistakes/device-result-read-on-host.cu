// main prints the result by dereferencing the cudaMalloc pointer instead of copying the value
// back.
#include <iostream>
using namespace std;

const int N = 1000;

__global__ void findLargest(const int *data, int *best)
{
    int i = blockDim.x * blockIdx.x + threadIdx.x;
    if (i < N) {
        atomicMax(best, data[i]);
    }
}

int main()
{
    int *data = new int[N];
    for (int i = 0; i < N; i++) {
        data[i] = (i * 37) % 811;
    }

    int *input, *best;
    cudaMalloc(&input, N * sizeof(int));
    cudaMalloc(&best, sizeof(int));
    cudaMemcpy(input, data, N * sizeof(int), cudaMemcpyHostToDevice);
    cudaMemset(best, 0, sizeof(int));

    findLargest<<<4, 256>>>(input, best);
    cudaDeviceSynchronize();

#ifndef FIXED
    cout << "Largest element is " << *best << endl;  // expect: device-pointer-on-host
#else
    int answer = 0;
    cudaMemcpy(&answer, best, sizeof(int), cudaMemcpyDeviceToHost);
    cout << "Largest element is " << answer << endl;
#endif

    cudaFree(input);
    cudaFree(best);
    delete[] data;
    return 0;
}
