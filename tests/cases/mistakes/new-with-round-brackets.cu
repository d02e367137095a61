// new int(n) makes one int, and the download needs n.
// says: new T[n]
int main()
{
    int n = 32, *d;
#ifndef FIXED
    int *h = new int(n);
#else
    int *h = new int[n];
#endif
    cudaMalloc(&d, n * sizeof(int));
    cudaMemset(d, 0, n * sizeof(int));
    cudaMemcpy(h, d, n * sizeof(int), cudaMemcpyDeviceToHost);  // expect: bad-copy
    cudaFree(d);
    delete[] h;  // expect: invalid-free
}
