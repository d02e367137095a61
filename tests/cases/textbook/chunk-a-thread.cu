__global__ void partial(const double* x, double* sums, long n, int chunk) {
    int t = blockIdx.x * blockDim.x + threadIdx.x;
    long first = long(t) * chunk;
#ifdef FIXED
    long last = min(first + chunk, n);
#else
    long last = first + chunk;
#endif
    double s = 0;
    for (long i = first; i < last; i++) s += x[i];  // expect: out-of-bounds
    sums[t] = s;
}
