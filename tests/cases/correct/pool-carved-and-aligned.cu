// One allocation is carved into arrays through integer arithmetic on its address.
#include <cstdint>

__global__ void carve(char *pool, double *out)
{
    pool[threadIdx.x] = 1;
    double *aligned = (double *)(((uintptr_t)pool + 5 + 15) & ~(uintptr_t)15);
    aligned[threadIdx.x] = pool[threadIdx.x];
    out[threadIdx.x] = aligned[threadIdx.x];
}

int main()
{
    char *pool;
    double h;
    cudaMalloc(&pool, 128);
    carve<<<1, 5>>>(pool, (double *)(pool + 64));
    cudaMemcpy(&h, pool + 96, 8, cudaMemcpyDeviceToHost);
    cudaFree(pool);
    return h != 1;
}
