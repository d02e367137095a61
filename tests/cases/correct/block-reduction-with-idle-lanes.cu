// The last shuffle reduction reads only the partial sums that exist, in a block of 80 threads.
__managed__ int total;

__device__ int warpSum(int x, unsigned mask, int lanes)
{
    for (int d = 16; d; d /= 2) {
        int other = __shfl_down_sync(mask, x, d);
        if (threadIdx.x % 32 + d < lanes) x += other;
    }
    return x;
}

__global__ void sum()
{
    __shared__ int partial[32];
    int t = threadIdx.x, lanes = min(32, (int)blockDim.x - t / 32 * 32);
    int x = warpSum(t, ~0u, lanes);
    if (t % 32 == 0) partial[t / 32] = x;
    __syncthreads();
    if (t < 32) x = warpSum(t < 3 ? partial[t] : 0, ~0u, 32);
    if (t == 0) total = x;
}

int main()
{
    sum<<<1, 80>>>();
    cudaDeviceSynchronize();
    return total != 3160;
}
