// Kernels get pointers into the middle of an array, to its end, and to one before its start.
__global__ void fill(int *oneBased) { oneBased[threadIdx.x + 1] = threadIdx.x; }
__global__ void fold(int *middle, int *end, int *sum)
{
    *sum = middle[-64] + end[-1];
    for (int *p = middle; p != end; p++) *sum += *p;
}

int main()
{
    int *a, *v, *sum, h;
    cudaMalloc(&a, 512);
    cudaMalloc(&v, 512);
    cudaMalloc(&sum, 4);
    fill<<<1, 128>>>(v - 1);
    fold<<<1, 1>>>(v + 64, v + 128, sum);
    cudaMemcpy(&h, sum, 4, cudaMemcpyDeviceToHost);
    cudaFree(a);
    cudaFree(v);
    cudaFree(sum);
    return h != 127 + 6112;
}
