// All threads write, meet at a barrier, and one fences and takes a ticket for the block.
__device__ unsigned tickets;
__device__ int parts[4][32];
__managed__ int total;

__global__ void sum()
{
    __shared__ bool isLast;
    parts[blockIdx.x][threadIdx.x] = 1;
    __threadfence();
    __syncthreads();
    if (threadIdx.x == 0) isLast = atomicAdd(&tickets, 1) == 3;
    __syncthreads();
    if (isLast) for (int b = 0; b < 4; b++) atomicAdd(&total, parts[b][threadIdx.x]);
}

int main()
{
    sum<<<4, 32>>>();
    cudaDeviceSynchronize();
    return total != 128;
}
