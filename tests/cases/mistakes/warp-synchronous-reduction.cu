// The last warp's steps rely on volatile and lockstep execution, so lanes read shared slots that
// other lanes write with no __syncwarp between them.
// says: the code counts on a warp's threads running in step
#include <stdio.h>

#define BLOCK 128

__device__ void finish(volatile int *acc, int lane)
{
    for (int d = 32; d >= 1; d /= 2) {
        int other = acc[lane + d];
#ifdef FIXED
        __syncwarp();
#endif
        acc[lane] += other;  // expect: data-race warning
#ifdef FIXED
        __syncwarp();
#endif
    }
}

__global__ void addUp(const int *scores, int *total)
{
    __shared__ int acc[BLOCK];
    int t = threadIdx.x;
    acc[t] = scores[blockIdx.x * BLOCK + t];
    __syncthreads();

    for (int d = BLOCK / 2; d > 32; d /= 2) {
        if (t < d) acc[t] += acc[t + d];
        __syncthreads();
    }
    if (t < 32) finish(acc, t);
    if (t == 0) atomicAdd(total, acc[0]);
}

int main()
{
    const int n = 8 * BLOCK;
    int scores[n], total = 0;
    for (int i = 0; i < n; i++) scores[i] = i % 13;

    int *d_scores, *d_total;
    cudaMalloc(&d_scores, n * sizeof(int));
    cudaMalloc(&d_total, sizeof(int));
    cudaMemcpy(d_scores, scores, n * sizeof(int), cudaMemcpyHostToDevice);
    cudaMemset(d_total, 0, sizeof(int));

    addUp<<<n / BLOCK, BLOCK>>>(d_scores, d_total);
    cudaMemcpy(&total, d_total, sizeof(int), cudaMemcpyDeviceToHost);
    printf("total = %d\n", total);

    cudaFree(d_scores);
    cudaFree(d_total);
    return 0;
}
