// Thousands of launches swap two buffers, with a download now and then.
__global__ void step(const int *in, int *out) { out[threadIdx.x] = in[(threadIdx.x + 1) % 32] + 1; }

int main()
{
    int *a, *b, h = 0;
    cudaMalloc(&a, 128);
    cudaMalloc(&b, 128);
    cudaMemset(a, 0, 128);
    for (int round = 1; round <= 5000; round++) {
        step<<<1, 32>>>(a, b);
        int *t = a; a = b; b = t;
        if (round % 1000 == 0) cudaMemcpy(&h, a, 4, cudaMemcpyDeviceToHost);
    }
    cudaFree(a);
    cudaFree(b);
    return h != 5000;
}
