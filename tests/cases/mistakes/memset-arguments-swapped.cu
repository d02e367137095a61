// The value and the size change places, so nothing is cleared.
// says: The value comes first
__global__ void count(int* total) { atomicAdd(total, 1); }  // expect: uninitialized-read

int main()
{
    int* total;
    cudaMalloc(&total, sizeof(int));
#ifndef FIXED
    cudaMemset(total, sizeof(int), 0);  // expect: bad-copy warning
#else
    cudaMemset(total, 0, sizeof(int));
#endif
    count<<<2, 32>>>(total);
    cudaFree(total);
}
