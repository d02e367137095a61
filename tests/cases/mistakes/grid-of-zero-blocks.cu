// Ten elements divided by 256 threads give no block at all.
// says: round
__global__ void fill(int *v, int n) { if (threadIdx.x < n) v[threadIdx.x] = 1; }

int main()
{
    int n = 10, h[10], *d;
    cudaMalloc(&d, sizeof h);
#ifndef FIXED
    fill<<<n / 256, 256>>>(d, n);  // expect: invalid-launch
#else
    fill<<<(n + 255) / 256, 256>>>(d, n);
#endif
    cudaMemcpy(h, d, sizeof h, cudaMemcpyDeviceToHost);
    cudaFree(d);
    return h[9] != 1;
}
