// The old SDK had check macros and timers.
#include <cutil_inline.h>
#define N 8
// add one
__global__ void inc(int *v, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n && i >= 0) v[i] = v[i] - 1;
}
int main()
{
    int h[N] = {1, 2, 3}, *d;
    cudaMalloc((void **)&d, N * sizeof(int));
    cudaMemcpy(d, h, N * sizeof(int), cudaMemcpyHostToDevice);
    inc<<<1, N>>>(d, N);
    cudaMemcpy(h, d, N * sizeof(int), cudaMemcpyDeviceToHost);
    for (int i = 2; i > 0; --i) printf("%d%c", h[i], ' ');
    printf("it's \"done\"\n");
    CUDA_SAFE_CALL(cudaThreadSynchronize()); CUT_CHECK_ERROR("x"); cutilSafeCall(cudaFree(d)); cutilCheckMsg("k"); unsigned t=0; cutCreateTimer(&t); cutStartTimer(t); cudaThreadExit();
    return 0;
}
