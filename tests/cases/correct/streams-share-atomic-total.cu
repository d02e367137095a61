// Kernels in two streams add to one total with atomics.
__managed__ int total;
__global__ void add() { atomicAdd(&total, 1); }

int main()
{
    cudaStream_t s[2];
    for (auto &one : s) {
        cudaStreamCreate(&one);
        add<<<2, 32, 0, one>>>();
    }
    cudaDeviceSynchronize();
    return total != 128;
}
