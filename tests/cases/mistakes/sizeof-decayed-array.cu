// sizeof an array parameter is the size of a pointer, so two elements are uploaded.
// says: pointer
__global__ void twice(int *v) { v[threadIdx.x] *= 2; }  // expect: uninitialized-read

int run(int h[16])
{
    int *d;
    cudaMalloc(&d, 16 * sizeof(int));
#ifndef FIXED
    cudaMemcpy(d, h, sizeof(h), cudaMemcpyHostToDevice);
#else
    cudaMemcpy(d, h, 16 * sizeof(int), cudaMemcpyHostToDevice);
#endif
    twice<<<1, 16>>>(d);
    cudaMemcpy(h, d, 16 * sizeof(int), cudaMemcpyDeviceToHost);
    cudaFree(d);
    return h[15];
}

int main()
{
    int h[16] = {};
    return run(h);
}
