// Two streams use the same scratch buffer.
__global__ void stage(int *scratch, int value) { scratch[threadIdx.x] = value; }

int main()
{
    int *scratch;
    cudaMalloc(&scratch, 64 * sizeof(int));
    cudaStream_t s[2];
    for (int k = 0; k < 2; k++) {
        cudaStreamCreate(&s[k]);
#ifndef FIXED
        stage<<<1, 32, 0, s[k]>>>(scratch, k);  // expect: missing-sync
#else
        stage<<<1, 32, 0, s[k]>>>(scratch + 32 * k, k);
#endif
    }
    cudaFree(scratch);
}
