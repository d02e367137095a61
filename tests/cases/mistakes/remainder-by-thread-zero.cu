// Thread 0 takes a 64-bit remainder by its own number.
// options: --grid 1 --block 16
__global__ void divisors(int *out)
{
#ifndef FIXED
    long long d = threadIdx.x;
#else
    long long d = threadIdx.x + 1;
#endif
    out[threadIdx.x] = 360360LL % d == 0;  // expect: division-by-zero
}
