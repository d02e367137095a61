// cudaMemset clears a quarter of the counters.
// says: sizeof
__global__ void count(unsigned *bins) { atomicInc(bins + threadIdx.x, 100); }  // expect: uninitialized-read

int main()
{
    unsigned *bins;
    cudaMalloc(&bins, 32 * sizeof(unsigned));
#ifndef FIXED
    cudaMemset(bins, 0, 32);
#else
    cudaMemset(bins, 0, 32 * sizeof(unsigned));
#endif
    count<<<2, 32>>>(bins);
    cudaFree(bins);
}
