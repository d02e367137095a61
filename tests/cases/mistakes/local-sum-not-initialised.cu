// The accumulator starts with no value.
// options: --grid 1 --block 8 --array m=64
// says: sum
__global__ void rowSums(const float *m, float *out)
{
#ifndef FIXED
    float sum;
#else
    float sum = 0;
#endif
    for (int c = 0; c < 8; c++) sum += m[threadIdx.x * 8 + c];  // expect: uninitialized-read
    out[threadIdx.x] = sum;
}
