// A __shared__ pointer is declared where an array was meant.
// options: --grid 1 --block 8
// says: was never set
__global__ void stage(int *v)
{
#ifndef FIXED
    __shared__ int *s;
#else
    __shared__ int s[8];
#endif
    s[threadIdx.x] = v[threadIdx.x];  // expect: uninitialized-read  // expect: null-pointer
    v[threadIdx.x] = s[threadIdx.x];
}
