// A kernel spins on a mapped flag that the host raises after the launch.
// emulator only
__global__ void wait(volatile int *flag) { while (!*flag) {} }

int main()
{
    int *flag;
    cudaHostAlloc(&flag, 4, cudaHostAllocMapped);
    *flag = 0;
    wait<<<1, 1>>>(flag);
    *(volatile int *)flag = 1;
    cudaDeviceSynchronize();
    cudaFreeHost(flag);
}
