// The bad index comes from the data, so no guard on the thread's number would help.
// options: --grid 1 --block 16 --array table=16 --array from=16:iota --array out=16
// never says: Likely cause
__global__ void gather(const float *table, const int *from, float *out)
{
#ifndef FIXED
    int k = from[threadIdx.x] + 1;
#else
    int k = from[threadIdx.x];
#endif
    out[threadIdx.x] = table[k];  // expect: out-of-bounds
}
