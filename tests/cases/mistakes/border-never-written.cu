// The stencil skips the border, which the host then adds up; the grid is not at fault.
// never says: grid
__global__ void inner(float *v, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x + 1;
    if (i < n - 1) v[i] = 1;
}

int main()
{
    float h[66], *d, sum = 0;
    cudaMalloc(&d, sizeof h);
#ifdef FIXED
    cudaMemset(d, 0, sizeof h);
#endif
    inner<<<2, 32>>>(d, 66);
    cudaMemcpy(h, d, sizeof h, cudaMemcpyDeviceToHost);
    for (int i = 65; i >= 0; i--) sum += h[i];  // expect: unwritten-output
    cudaFree(d);
    return sum != 64;
}
