// A kernel is launched into a stream that was destroyed.
__global__ void nothing() {}

int main()
{
    cudaStream_t s;
    cudaStreamCreate(&s);
#ifndef FIXED
    cudaStreamDestroy(s);
#endif
    nothing<<<1, 1, 0, s>>>();  // expect: api-error
    cudaDeviceSynchronize();
}
