// Two streams upload interleaved column strips with cudaMemcpy2DAsync.
int main()
{
    int *h, *d, back[32];
    cudaMallocHost(&h, 128);
    cudaMalloc(&d, 128);
    for (int i = 0; i < 32; i++) h[i] = i;
    cudaStream_t s[2];
    for (int k = 0; k < 2; k++) {
        cudaStreamCreate(&s[k]);
        cudaMemcpy2DAsync(d + 4 * k, 32, h + 4 * k, 32, 16, 4, cudaMemcpyHostToDevice, s[k]);
    }
    cudaMemcpy(back, d, 128, cudaMemcpyDeviceToHost);
    cudaFree(d);
    cudaFreeHost(h);
    return back[31] != 31;
}
