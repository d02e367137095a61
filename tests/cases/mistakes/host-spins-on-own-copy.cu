// The host loops on a flag that it never downloads again.
__global__ void finish(int *done) { *done = 1; }

int main()
{
    int done = 0, *d;
    cudaMalloc(&d, 4);
    finish<<<1, 1>>>(d);
    while (!done) {  // expect: hang
#ifdef FIXED
        cudaMemcpy(&done, d, 4, cudaMemcpyDeviceToHost);
#endif
    }
    cudaFree(d);
}
