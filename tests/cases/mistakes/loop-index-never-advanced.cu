// The loop forgets its step, while a sum keeps changing.
// options: --grid 1 --block 32 --arg n=64 --array v=64:ones
__global__ void total(const int *v, int *out, int n)
{
    int i = threadIdx.x, sum = 0;
    while (i < n) {  // expect: hang
        sum += v[i];
#ifdef FIXED
        i += blockDim.x;
#endif
    }
    out[threadIdx.x] = sum;
}
