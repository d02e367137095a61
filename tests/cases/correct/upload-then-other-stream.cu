// Blocking streams wait for default-stream work before them, and the reverse.
__global__ void add(int *v, int x) { v[threadIdx.x] += x; }

int main()
{
    int h[8], *d;
    cudaStream_t a, b;
    cudaStreamCreate(&a);
    cudaStreamCreate(&b);
    cudaMalloc(&d, sizeof h);
    cudaMemset(d, 0, sizeof h);
    add<<<1, 8, 0, a>>>(d, 1);
    add<<<1, 8>>>(d, 2);
    add<<<1, 8, 0, b>>>(d, 4);
    cudaStreamDestroy(b);
    cudaMemcpy(h, d, sizeof h, cudaMemcpyDeviceToHost);
    cudaFree(d);
    return h[7] != 7;
}
