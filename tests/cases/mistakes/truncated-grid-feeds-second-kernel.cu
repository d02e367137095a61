// A shift rounds the first grid down, and a second kernel reads the gap.
// says: rounded down
__global__ void fill(int *v, int n) { int i = threadIdx.x + blockDim.x * blockIdx.x; if (i < n) v[i] = i; }
__global__ void last(const int *v, int n, int *out) { *out = v[n - 1] + 1; }  // expect: uninitialized-read

int main()
{
    int n = 100, h, *v, *out;
    cudaMalloc(&v, n * sizeof(int));
    cudaMalloc(&out, sizeof(int));
#ifndef FIXED
    fill<<<(n >> 5), 32>>>(v, n);
#else
    fill<<<((n + 31) >> 5), 32>>>(v, n);
#endif
    last<<<1, 1>>>(v, n, out);
    cudaMemcpy(&h, out, sizeof h, cudaMemcpyDeviceToHost);
    cudaFree(v);
    cudaFree(out);
    return h != n;
}
