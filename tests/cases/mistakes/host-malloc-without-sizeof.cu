// malloc is given an element count, and the buffer is then filled and uploaded.
// says: sizeof
#include <cstdlib>

int main()
{
    const int n = 64;
#ifndef FIXED
    int *h = (int *)malloc(n), *d;
#else
    int *h = (int *)malloc(n * sizeof(int)), *d;
#endif
    for (int i = 0; i < n; i++) h[i] = i;  // expect: out-of-bounds
    cudaMalloc(&d, n * sizeof(int));
    cudaMemcpy(d, h, n * sizeof(int), cudaMemcpyHostToDevice);  // expect: bad-copy
    cudaFree(d);
    free(h);
}
