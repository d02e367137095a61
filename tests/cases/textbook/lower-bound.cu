// says: keys has 5 elements
__global__ void lowerBound(const float* keys, int count, const float* wanted, int* places, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n) return;
    int low = 0, high = count;
#ifdef FIXED
    --high;
#endif
    while (low <= high) {
        int middle = low + (high - low) / 2;
        if (keys[middle] < wanted[i]) low = middle + 1;  // expect: out-of-bounds
        else high = middle - 1;
    }
    places[i] = low;
}
