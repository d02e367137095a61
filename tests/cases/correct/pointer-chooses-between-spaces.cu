// One pointer refers in turn to shared, local, constant and global arrays.
__constant__ int steps[4] = {1, 2, 3, 4};
__managed__ int out[4];

__device__ int total(const int *p, int n) { return n ? *p + total(p + 1, n - 1) : 0; }

__global__ void pick()
{
    __shared__ int grid[2][2];
    int t = threadIdx.x, mine[4] = {t, t, t, t};
    (&grid[0][0])[t] = 5;
    __syncthreads();
    const int *all[] = {steps, &grid[0][0], mine, mine};
    out[t] = total(all[t], 4);
}

int main()
{
    pick<<<1, 4>>>();
    cudaDeviceSynchronize();
    return out[0] != 10 || out[1] != 20 || out[3] != 12;
}
