__global__ void step(int ni, int nj, float fact, float* before, float* after) {
    int i = blockIdx.x * blockDim.x + threadIdx.x + 1;
    int j = blockIdx.y * blockDim.y + threadIdx.y + 1;
#ifdef FIXED
    if (i < ni - 1 && j < nj - 1) {
#else
    if (i < ni - 1 && j < nj) {
#endif
        int c = j * ni + i;
        after[c] = before[c] + fact * (before[c - 1] + before[c + 1] + before[c - ni] + before[c + ni]);  // expect: out-of-bounds
    }
}
