// A per-thread temporary is declared __shared__; no barrier would help.
// options: --grid 1 --block 32 --array a=32:iota --array b=32:ones
// says: leave out __shared__
// never says: a barrier is missing
__global__ void exchange(int *a, int *b)
{
#ifndef FIXED
    __shared__ int temp;
#else
    int temp;
#endif
    temp = a[threadIdx.x];  // expect: data-race
    a[threadIdx.x] = b[threadIdx.x];
    b[threadIdx.x] = temp;
}
