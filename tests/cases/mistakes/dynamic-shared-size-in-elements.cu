// The third launch parameter counts elements where it should count bytes.
// says: sizeof
__global__ void reverse(double *v, int n)
{
    extern __shared__ double s[];
    s[threadIdx.x] = threadIdx.x;  // expect: out-of-bounds
    __syncthreads();
    v[threadIdx.x] = s[n - 1 - threadIdx.x];
}

int main()
{
    const int n = 64;
    double *v;
    cudaMalloc(&v, n * sizeof(double));
#ifndef FIXED
    reverse<<<1, n, n>>>(v, n);
#else
    reverse<<<1, n, n * sizeof(double)>>>(v, n);
#endif
    return cudaFree(v);
}
