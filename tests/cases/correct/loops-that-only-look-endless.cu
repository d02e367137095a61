// Loops end through a clock, a reference, an array element and memory.
// options: --grid 1 --block 2 --array v=2:zeros
__device__ __noinline__ void advance(int &k) { k++; }

__global__ void wait(int *v)
{
    long long start = clock64();
    while (clock64() - start < 100000) {}
    for (int k = 0; k < 20000;) advance(k);
    int digits[3] = {};
    while (digits[2] < 2)
        for (int d = 0; d < 3 && ++digits[d] == 100; d++) digits[d] = 0;
    while (v[threadIdx.x] < 20000) v[threadIdx.x]++;
    bool done = false;
    for (int n = 0; !done; n++) if (n == 20000) done = true;
}
