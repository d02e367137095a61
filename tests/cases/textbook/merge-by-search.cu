__device__ int rank(const int* a, int n, int value) {
    int low = 0, high = n;
    while (low < high) {
        int mid = (low + high) / 2;
        if (a[mid] < value) low = mid + 1; else high = mid;
    }
    return low;
}

__global__ void locate(const int* sorted, int m, const int* keys, int n, int* places) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
#ifdef FIXED
    if (i < n)
#else
    if (i <= n)
#endif
        places[i] = rank(sorted, m, keys[i]);  // expect: out-of-bounds
}
