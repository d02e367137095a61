__global__ void embed(float* out, const int* tokens, const float* table, int B, int T, int C, int V) {
    int idx = blockIdx.x * blockDim.x + threadIdx.x;
#ifdef FIXED
    if (idx < B * T * C) {
#else
    if (idx <= B * T * C) {
#endif
        int position = idx / C, c = idx % C;
        out[position * C + c] = table[tokens[position] * C + c];  // expect: out-of-bounds
    }
}
