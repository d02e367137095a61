// The vector was never given a size, so its data() is null.
#include <vector>

int main()
{
    std::vector<float> h;
#ifdef FIXED
    h.resize(8);
#endif
    float *d;
    cudaMalloc(&d, 32);
    cudaMemset(d, 0, 32);
    cudaMemcpy(h.data(), d, 32, cudaMemcpyDeviceToHost);  // expect: null-pointer
    cudaFree(d);
}
