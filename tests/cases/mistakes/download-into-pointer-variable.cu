// A stray & makes the copy land on the pointer itself.
#include <cstdlib>

int main()
{
    int *h = (int *)malloc(400), *d;
    cudaMalloc(&d, 400);
    cudaMemset(d, 0, 400);
#ifndef FIXED
    cudaMemcpy(&h, d, 400, cudaMemcpyDeviceToHost);  // expect: bad-copy
#else
    cudaMemcpy(h, d, 400, cudaMemcpyDeviceToHost);
#endif
    int first = h[0];
    cudaFree(d);
    free(h);
    return first;
}
