// cudaFreeAsync in one stream frees what a kernel in another may still use.
__global__ void fill(int *v) { v[threadIdx.x] = 1; }

int main()
{
    int *d;
    cudaStream_t a, b;
    cudaStreamCreate(&a);
    cudaStreamCreate(&b);
    cudaMallocAsync(&d, 32, a);
    fill<<<1, 8, 0, a>>>(d);
#ifndef FIXED
    cudaFreeAsync(d, b);  // expect: missing-sync
#else
    cudaFreeAsync(d, a);
#endif
    cudaDeviceSynchronize();
}
