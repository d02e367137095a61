// A float stops growing at 2^24, so the loop never reaches its end.
// options: --grid 1 --block 1
__global__ void count(float *out)
{
#ifndef FIXED
    float x = 16777000;
#else
    double x = 16777000;
#endif
    while (x < 16778000) x += 1;  // expect: hang
    *out = x;
}
