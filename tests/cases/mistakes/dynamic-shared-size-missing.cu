// The kernel uses an extern __shared__ array but the launch passes no shared-memory size, so the
// array has zero bytes.
#include <stdio.h>

__global__ void rotateLeft(int *ring, int places)
{
    extern __shared__ int copy[];
    int t = threadIdx.x;

    copy[t] = ring[t];  // expect: out-of-bounds
    __syncthreads();
    ring[t] = copy[(t + places) % blockDim.x];
}

int main()
{
    const int n = 96;
    int ring[n];
    for (int i = 0; i < n; i++) ring[i] = i * 10;

    int *d_ring;
    cudaMalloc(&d_ring, n * sizeof(int));
    cudaMemcpy(d_ring, ring, n * sizeof(int), cudaMemcpyHostToDevice);

#ifndef FIXED
    rotateLeft<<<1, n>>>(d_ring, 5);
#else
    rotateLeft<<<1, n, n * sizeof(int)>>>(d_ring, 5);
#endif

    cudaMemcpy(ring, d_ring, n * sizeof(int), cudaMemcpyDeviceToHost);
    printf("front %d, back %d\n", ring[0], ring[n - 1]);

    cudaFree(d_ring);
    return 0;
}
