__global__ void scale(const float* in, float* out, float factor, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) out[i] = factor * in[i];
}

template <int value> __global__ void constant(int* out) {
    out[blockIdx.x * blockDim.x + threadIdx.x] = value;
}

__global__ void reverse(int* data) {
    extern __shared__ int copy[];
    copy[threadIdx.x] = data[threadIdx.x];
    __syncthreads();
    data[threadIdx.x] = copy[blockDim.x - 1 - threadIdx.x];
}

__global__ void leap(int* out) {
    out[threadIdx.x * 1000000] = 1;
}
