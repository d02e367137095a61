// One of the kernel's arrays was never allocated.
// never says: host's arrays
// says: was never set
__global__ void copy(int *to, const int *from) { to[threadIdx.x] = from[threadIdx.x]; }  // expect: null-pointer

int main()
{
    int h[8] = {}, *a, *b;
    cudaMalloc(&a, sizeof h);
#ifdef FIXED
    cudaMalloc(&b, sizeof h);
#endif
    cudaMemcpy(a, h, sizeof h, cudaMemcpyHostToDevice);
    copy<<<1, 8>>>(b, a);
    cudaMemcpy(h, b, sizeof h, cudaMemcpyDeviceToHost);
    cudaFree(a);
    cudaFree(b);
}
