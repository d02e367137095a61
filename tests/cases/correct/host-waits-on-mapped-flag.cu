// The host polls a mapped flag that a kernel raises after a system fence.
__global__ void finish(volatile int *flag) { flag[1] = 7; __threadfence_system(); flag[0] = 1; }

int main()
{
    int *h;
    cudaHostAlloc(&h, 8, cudaHostAllocMapped);
    volatile int *flag = h;
    flag[0] = 0;
    finish<<<1, 1>>>(flag);
    while (!flag[0]) {}
    int seen = flag[1];
    cudaFreeHost(h);
    return seen != 7;
}
