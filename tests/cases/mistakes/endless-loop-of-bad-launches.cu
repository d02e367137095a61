// The host waits for a flag that a launch with too many threads never sets.
__global__ void finish(int *done) { if (threadIdx.x == 0) *done = 1; }

int main()
{
    int done = 0, *d;
    cudaMalloc(&d, sizeof done);
    cudaMemset(d, 0, sizeof done);
    while (!done) {
#ifndef FIXED
        finish<<<1, 2048>>>(d);  // expect: invalid-launch
#else
        finish<<<1, 1024>>>(d);
#endif
        cudaMemcpy(&done, d, sizeof done, cudaMemcpyDeviceToHost);
    }
    cudaFree(d);
}
