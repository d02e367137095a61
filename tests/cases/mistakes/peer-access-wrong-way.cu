// Peer access goes one way, and the other way was enabled.
// options: --gpus 2
__global__ void fill(int *v) { v[threadIdx.x] = 1; }  // expect: wrong-device

int main()
{
    int *onZero;
    cudaMalloc(&onZero, 32);
    cudaDeviceEnablePeerAccess(1, 0);
    cudaSetDevice(1);
#ifdef FIXED
    cudaDeviceEnablePeerAccess(0, 0);
#endif
    fill<<<1, 8>>>(onZero);
    cudaDeviceSynchronize();
    cudaFree(onZero);
}
