// A pitched array is copied with its unset padding, on the device and to the host.
#include <vector>

__global__ void fill(char *m, size_t pitch) { ((float *)(m + threadIdx.y * pitch))[threadIdx.x] = 1; }

int main()
{
    char *a, *b;
    size_t pitch;
    cudaMallocPitch(&a, &pitch, 20, 3);
    cudaMallocPitch(&b, &pitch, 20, 3);
    fill<<<1, dim3(5, 3)>>>(a, pitch);
    cudaMemcpy(b, a, 3 * pitch, cudaMemcpyDeviceToDevice);
    std::vector<float> h(3 * pitch / 4);
    cudaMemcpy(h.data(), b, 3 * pitch, cudaMemcpyDeviceToHost);
    std::vector<float> kept = h;
    kept.push_back(0);
    cudaFree(a);
    cudaFree(b);
    return kept[2 * pitch / 4 + 4] != 1;
}
