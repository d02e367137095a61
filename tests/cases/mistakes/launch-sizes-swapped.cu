// The number of blocks and the block size change places, with a fixed shared array.
// never says: a guard is missing
__global__ void stage(int *v)
{
    __shared__ int s[8];
    s[threadIdx.x] = 1;  // expect: out-of-bounds
    v[blockIdx.x * blockDim.x + threadIdx.x] = s[threadIdx.x];
}

int main()
{
    int *d, blocks = 32, threads = 8;
    cudaMalloc(&d, 1024);
#ifndef FIXED
    stage<<<threads, blocks>>>(d);
#else
    stage<<<blocks, threads>>>(d);
#endif
    cudaFree(d);
}
