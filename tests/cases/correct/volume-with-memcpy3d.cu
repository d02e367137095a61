// A pitched volume is filled by a 3D launch and downloaded with cudaMemcpy3D.
__global__ void fill(cudaPitchedPtr v)
{
    char *slice = (char *)v.ptr + threadIdx.z * v.pitch * v.ysize;
    ((int *)(slice + threadIdx.y * v.pitch))[threadIdx.x] = threadIdx.z * 100 + threadIdx.y * 10 + threadIdx.x;
}

int main()
{
    int h[3][4][5];
    cudaMemcpy3DParms copy = {0};
    copy.extent = make_cudaExtent(5 * sizeof(int), 4, 3);
    cudaMalloc3D(&copy.srcPtr, copy.extent);
    fill<<<1, dim3(5, 4, 3)>>>(copy.srcPtr);
    copy.dstPtr = make_cudaPitchedPtr(h, 5 * sizeof(int), 5, 4);
    copy.kind = cudaMemcpyDeviceToHost;
    cudaMemcpy3D(&copy);
    cudaFree(copy.srcPtr.ptr);
    return h[2][3][4] != 234;
}
