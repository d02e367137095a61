// Pinned memory is given to delete[].
// says: cudaFreeHost
int main()
{
    float *h;
    cudaMallocHost(&h, 64);
    h[0] = 1;
#ifndef FIXED
    delete[] h;  // expect: invalid-free
#else
    cudaFreeHost(h);
#endif
}
