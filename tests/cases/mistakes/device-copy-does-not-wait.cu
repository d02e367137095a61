// A device-to-device cudaMemcpy does not make the host wait.
__managed__ int result;
__global__ void compute() { result = 5; }

int main()
{
    int *d;
    cudaMalloc(&d, 64);
    cudaMemset(d, 0, 64);
    compute<<<1, 1>>>();
    cudaMemcpy(d + 8, d, 32, cudaMemcpyDeviceToDevice);
#ifdef FIXED
    cudaDeviceSynchronize();
#endif
    int seen = result;  // expect: missing-sync
    cudaFree(d);
    return seen != 5;
}
