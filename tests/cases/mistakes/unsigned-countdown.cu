// An unsigned char is never negative, so the countdown goes round for ever.
// options: --grid 1 --block 4
__global__ void digits(int *out)
{
    int last = 0;
#ifndef FIXED
    for (unsigned char k = 9; k >= 0; k--) last = k;  // expect: hang
#else
    for (int k = 9; k >= 0; k--) last = k;
#endif
    out[threadIdx.x] = last;
}
