// The load comes before the guard.
// options: --grid 2 --block 64 --arg n=100
// says: guard
__global__ void square(float *v, int n)
{
    size_t i = (size_t)blockDim.x * blockIdx.x + threadIdx.x;
#ifdef FIXED
    if (i >= n) return;
#endif
    float x = v[i];  // expect: out-of-bounds
    if (i < n) v[i] = x * x;
}
