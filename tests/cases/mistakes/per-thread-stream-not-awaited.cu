// A worker's per-thread stream is not the one that main waits for.
#include <thread>

__managed__ int value;
__global__ void set() { value = 3; }

int main()
{
    std::thread worker([] {
        set<<<1, 1, 0, cudaStreamPerThread>>>();
#ifdef FIXED
        cudaStreamSynchronize(cudaStreamPerThread);
#endif
    });
    worker.join();
    cudaStreamSynchronize(cudaStreamPerThread);
    return value != 3;  // expect: missing-sync
}
