// The host refills a pinned buffer that the last round's upload may still be reading.
int main()
{
    int *h, *d;
    cudaMallocHost(&h, 16);
    cudaMalloc(&d, 48);
    for (int round = 0; round < 3; round++) {
        for (int i = 0; i < 4; i++) h[i] = round;  // expect: missing-sync
        cudaMemcpyAsync(d + 4 * round, h, 16, cudaMemcpyHostToDevice);
#ifdef FIXED
        cudaStreamSynchronize(0);
#endif
    }
    cudaFree(d);
    cudaFreeHost(h);
}
