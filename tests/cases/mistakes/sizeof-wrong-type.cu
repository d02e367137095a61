// Doubles are given the room of floats.
// never says: a guard is missing
// says: sizeof
__global__ void fill(double *v) { v[blockIdx.x * blockDim.x + threadIdx.x] = 1; }  // expect: out-of-bounds

int main()
{
    double *d;
#ifndef FIXED
    cudaMalloc(&d, 64 * sizeof(float));
#else
    cudaMalloc(&d, 64 * sizeof(double));
#endif
    fill<<<2, 32>>>(d);
    cudaFree(d);
}
