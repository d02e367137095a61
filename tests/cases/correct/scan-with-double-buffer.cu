// A scan flips between two halves of dynamic shared memory, with one barrier a step.
template <class T> __global__ void scan(T *v, int n)
{
    extern __shared__ __align__(8) unsigned char raw[];
    T *in = reinterpret_cast<T *>(raw), *out = in + n;
    int t = threadIdx.x;
    in[t] = v[t];
    for (int d = 1; d < n; d *= 2) {
        __syncthreads();
        out[t] = t >= d ? in[t] + in[t - d] : in[t];
        T *was = in; in = out; out = was;
    }
    v[t] = in[t];
}

int main()
{
    double *v;
    cudaMallocManaged(&v, 100 * sizeof(double));
    for (int i = 0; i < 100; i++) v[i] = 1;
    scan<<<1, 100, 200 * sizeof(double)>>>(v, 100);
    cudaDeviceSynchronize();
    bool right = v[99] == 100;
    cudaFree(v);
    return !right;
}
