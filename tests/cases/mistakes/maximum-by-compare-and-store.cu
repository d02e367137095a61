// A test and a store stand in for atomicMax.
// options: --grid 2 --block 32 --array largest=1:zeros --array v=64:iota
// never says: atomicAdd
// says: atomicMax
__global__ void findMax(const int *v, int *largest)
{
    int x = v[blockIdx.x * blockDim.x + threadIdx.x];
#ifndef FIXED
    if (x > *largest) *largest = x;  // expect: data-race
#else
    atomicMax(largest, x);
#endif
}
