__global__ void phase(int* a, int n, int odd) {
    int i = 2 * (blockIdx.x * blockDim.x + threadIdx.x) + odd;
#ifdef FIXED
    if (i + 1 < n)
#else
    if (i < n)
#endif
    {
        int left = a[i], right = a[i + 1];  // expect: out-of-bounds
        a[i] = min(left, right);
        if (i + 1 < n) a[i + 1] = max(left, right);
    }
}
