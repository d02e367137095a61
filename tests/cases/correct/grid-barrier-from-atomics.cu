// Blocks meet at a barrier made of a fence, a counter and __syncthreads.
__device__ unsigned arrived;
__managed__ int a[128], b[128];

__device__ void meet(unsigned goal)
{
    __syncthreads();
    if (threadIdx.x == 0) {
        __threadfence();
        atomicAdd(&arrived, 1);
        while (atomicAdd(&arrived, 0) < goal) {}
        __threadfence();
    }
    __syncthreads();
}

__global__ void rotate()
{
    int i = blockIdx.x * 32 + threadIdx.x;
    a[i] = i;
    meet(4);
    b[i] = a[(i + 40) % 128];
    meet(8);
    a[i] = b[(i + 40) % 128];
}

int main()
{
    rotate<<<4, 32>>>();
    cudaDeviceSynchronize();
    return a[0] != 80;
}
