// The host reads a pinned buffer before its asynchronous download is over.
int main()
{
    int *h, *d;
    cudaStream_t s;
    cudaStreamCreate(&s);
    cudaHostAlloc(&h, 64, cudaHostAllocDefault);
    cudaMalloc(&d, 64);
    cudaMemsetAsync(d, 0, 64, s);
    cudaMemcpyAsync(h, d, 64, cudaMemcpyDeviceToHost, s);
#ifdef FIXED
    cudaStreamSynchronize(s);
#endif
    int first = h[0];  // expect: missing-sync
    cudaStreamDestroy(s);
    cudaFree(d);
    cudaFreeHost(h);
    return first;
}
