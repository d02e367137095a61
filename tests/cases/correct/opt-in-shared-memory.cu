// A kernel asks for more than 48 KB of shared memory, and is launched by cudaLaunchKernel.
__global__ void big(int *out) { extern __shared__ int s[]; s[16000] = 4; *out = s[16000]; }

int main()
{
    int *d, h, grid, block;
    cudaMalloc(&d, 4);
    cudaOccupancyMaxPotentialBlockSize(&grid, &block, big);
    cudaFuncSetAttribute(big, cudaFuncAttributeMaxDynamicSharedMemorySize, 65536);
    void *arguments[] = {&d};
    cudaLaunchKernel((void *)big, 1, 1, arguments, 65536, 0);
    cudaMemcpy(&h, d, 4, cudaMemcpyDeviceToHost);
    cudaFree(d);
    return h != 4 || block % 32;
}
