// The pitch counts bytes but is added to a float pointer.
// says: bytes
// says: Likely cause
__global__ void fill(float *m, size_t pitch)
{
#ifndef FIXED
    float *row = m + threadIdx.y * pitch;
#else
    float *row = (float *)((char *)m + threadIdx.y * pitch);
#endif
    row[threadIdx.x] = 1;  // expect: out-of-bounds
}

int main()
{
    float *m;
    size_t pitch;
    cudaMallocPitch(&m, &pitch, 10 * sizeof(float), 6);
    fill<<<1, dim3(10, 6)>>>(m, pitch);
    return cudaFree(m);
}
