// One byte count without sizeof is used for three allocations and their copies.
// says: sizeof
__global__ void add(const int *a, const int *b, int *c) { c[threadIdx.x] = a[threadIdx.x] + b[threadIdx.x]; }  // expect: out-of-bounds

int main()
{
    const int n = 32;
#ifndef FIXED
    int size = n;
#else
    int size = n * sizeof(int);
#endif
    int a[n] = {}, b[n] = {}, c[n], *da, *db, *dc, sum = 0;
    cudaMalloc(&da, size); cudaMalloc(&db, size); cudaMalloc(&dc, size);
    cudaMemcpy(da, a, size, cudaMemcpyHostToDevice);
    cudaMemcpy(db, b, size, cudaMemcpyHostToDevice);
    add<<<1, n>>>(da, db, dc);
    cudaMemcpy(c, dc, size, cudaMemcpyDeviceToHost);
    for (int x : c) sum += x;
    cudaFree(da); cudaFree(db); cudaFree(dc);
    return sum;
}
