// A plain cudaMemcpy does not wait for a non-blocking stream.
// says: locking
__global__ void fill(int *v) { v[threadIdx.x] = 7; }

int main()
{
    int h[8], *d;
    cudaStream_t s;
#ifndef FIXED
    cudaStreamCreateWithFlags(&s, cudaStreamNonBlocking);
#else
    cudaStreamCreate(&s);
#endif
    cudaMalloc(&d, sizeof h);
    fill<<<1, 8, 0, s>>>(d);
    cudaMemcpy(h, d, sizeof h, cudaMemcpyDeviceToHost);  // expect: missing-sync
    cudaStreamDestroy(s);
    cudaFree(d);
    return h[7] != 7;
}
