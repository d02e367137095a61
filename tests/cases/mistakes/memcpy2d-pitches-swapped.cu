// The device pitch is also used for the tightly packed host array.
int main()
{
    float h[6][10] = {}, *d;
    size_t pitch;
    cudaMallocPitch(&d, &pitch, sizeof h[0], 6);
#ifndef FIXED
    cudaMemcpy2D(d, pitch, h, pitch, sizeof h[0], 6, cudaMemcpyHostToDevice);  // expect: bad-copy
#else
    cudaMemcpy2D(d, pitch, h, sizeof h[0], sizeof h[0], 6, cudaMemcpyHostToDevice);
#endif
    cudaFree(d);
}
