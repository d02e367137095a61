// Negative values leave the sign unset.
// options: --grid 1 --block 8
__global__ void signs(int *out)
{
    int x = (int)threadIdx.x - 4, sign;
    if (x > 0) sign = 1;
    else if (x == 0) sign = 0;
#ifdef FIXED
    else sign = -1;
#endif
    out[threadIdx.x] = sign * 10;  // expect: uninitialized-read
}
