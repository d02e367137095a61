// A negative size makes cudaMalloc fail, and everything after it follows from that.
__global__ void fill(int *v) { v[threadIdx.x] = 1; }  // expect: null-pointer

int main()
{
#ifndef FIXED
    int n = -8, h[8], *d = nullptr;
#else
    int n = 8, h[8], *d = nullptr;
#endif
    cudaMalloc(&d, n * sizeof(int));  // expect: api-error
    cudaMemset(d, 0, sizeof h);
    fill<<<1, 8>>>(d);
    cudaMemcpy(h, d, sizeof h, cudaMemcpyDeviceToHost);
    cudaFree(d);
    return h[0] != 1;
}
