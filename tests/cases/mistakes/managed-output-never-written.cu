// The host adds up managed elements that the short grid never reached.
// says: rounded down
__global__ void fill(int *v, int n) { int i = blockIdx.x * blockDim.x + threadIdx.x; if (i < n) v[i] = 1; }

int main()
{
    int n = 100, *v, sum = 0;
    cudaMallocManaged(&v, n * sizeof(int));
#ifndef FIXED
    fill<<<n / 32, 32>>>(v, n);
#else
    fill<<<n / 32 + 1, 32>>>(v, n);
#endif
    cudaDeviceSynchronize();
    for (int i = 0; i < n; i++) sum += v[i];  // expect: unwritten-output
    cudaFree(v);
    return sum != n;
}
