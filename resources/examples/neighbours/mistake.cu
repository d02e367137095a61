// Each output is the sum of an input and its two neighbours.
__global__ void smooth(const int* in, int* out, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) {
        int left = in[i - 1];
        int right = in[i + 1];
        out[i] = left + in[i] + right;
    }
}
