// Each block waits on a volatile flag for the block before it, in ticket order.
__device__ int ticket;
__device__ volatile int ready[9] = {1};
__managed__ int prefix[9];

__global__ void chain()
{
    int b = atomicAdd(&ticket, 1);
    while (atomicAdd((int *)&ready[b], 0) == 0) {}
    __threadfence();
    prefix[b + 1] = prefix[b] + b;
    __threadfence();
    atomicAdd((int *)&ready[b + 1], 1);
}

int main()
{
    chain<<<8, 1>>>();
    cudaDeviceSynchronize();
    return prefix[8] != 28;
}
