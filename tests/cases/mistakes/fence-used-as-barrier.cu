// __threadfence makes no thread wait.
// options: --grid 1 --block 64
// says: __syncthreads
__global__ void rotate(int *v)
{
    int next = v[(threadIdx.x + 1) % 64];
#ifndef FIXED
    __threadfence();
#else
    __syncthreads();
#endif
    v[threadIdx.x] = next;  // expect: data-race
}
