// A device lambda in a method reaches its members through the host's this.
// never says: f.this
// says: *this
template <class F> __global__ void each(F f) { f(threadIdx.x); }

struct Field {
    float *data;
    void clear()
    {
#ifndef FIXED
        each<<<1, 8>>>([=] __device__(int i) { data[i] = 0; });  // expect: host-pointer-on-device
#else
        float *p = data;
        each<<<1, 8>>>([=] __device__(int i) { p[i] = 0; });
#endif
    }
};

int main()
{
    Field f;
    cudaMalloc(&f.data, 32);
    f.clear();
    cudaFree(f.data);
}
