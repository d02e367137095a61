// A kernel's reference parameter refers to a variable on the host's stack.
// never says: shallow copy
// says: reference
#ifndef FIXED
__global__ void scale(float *v, const float &by) { v[threadIdx.x] = by; }  // expect: host-pointer-on-device
#else
__global__ void scale(float *v, float by) { v[threadIdx.x] = by; }
#endif

int main()
{
    float *d, factor = 2;
    cudaMalloc(&d, 32);
    scale<<<1, 8>>>(d, factor);
    cudaDeviceSynchronize();
    cudaFree(d);
}
