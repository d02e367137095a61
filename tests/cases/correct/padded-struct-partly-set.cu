// Structs with padding and an unset field are returned, swapped and copied.
struct Hit { char tag; double distance; int unused; };

__device__ Hit make(int i) { Hit h; h.tag = 'a' + i; h.distance = i; return h; }
template <class T> __device__ void swap(T &a, T &b) { T t = a; a = b; b = t; }

__global__ void fill(Hit *out)
{
    __shared__ Hit s[8];
    s[threadIdx.x] = make(threadIdx.x);
    __syncthreads();
    if (threadIdx.x < 4) swap(s[threadIdx.x], s[7 - threadIdx.x]);
    __syncthreads();
    out[threadIdx.x] = s[threadIdx.x];
}

double far(Hit h) { return h.distance; }

int main()
{
    Hit h[8], *d;
    cudaMalloc(&d, sizeof h);
    fill<<<1, 8>>>(d);
    cudaMemcpy(h, d, sizeof h, cudaMemcpyDeviceToHost);
    cudaFree(d);
    Hit first = h[0];
    return far(first) != 7 || first.tag != 'h';
}
