// Asynchronous copies of pageable memory are finished with it when they return.
#include <vector>

int main()
{
    int *d, back[4];
    cudaStream_t s;
    cudaStreamCreate(&s);
    cudaMallocAsync(&d, 16, s);
    {
        std::vector<int> h(4, 9);
        cudaMemcpyAsync(d, h.data(), 16, cudaMemcpyHostToDevice, s);
    }
    cudaMemcpyAsync(back, d, 16, cudaMemcpyDeviceToHost, s);
    cudaFreeAsync(d, s);
    cudaStreamSynchronize(s);
    return back[3] != 9;
}
