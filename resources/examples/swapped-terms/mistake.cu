// Adds twice the input to the output, one element for each thread.
__global__ void scale(const int* in, int* out, int n) {
    int i = blockIdx.x + blockDim.x * threadIdx.x;
    if (i < n) {
        out[i] += 2 * in[i];
    }
}
