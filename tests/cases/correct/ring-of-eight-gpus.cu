// A value travels round eight GPUs, ordered by events alone.
// options: --gpus 8
__global__ void bump(int *v) { ++*v; }

int main()
{
    int *v[8], h;
    cudaEvent_t done[8];
    for (int g = 0; g < 8; g++) {
        cudaSetDevice(g);
        cudaStream_t s;
        cudaStreamCreate(&s);
        cudaEventCreateWithFlags(&done[g], cudaEventDisableTiming);
        cudaMalloc(&v[g], 4);
        if (g) cudaStreamWaitEvent(s, done[g - 1]);
        if (g) cudaMemcpyPeerAsync(v[g], g, v[g - 1], g - 1, 4, s);
        else cudaMemsetAsync(v[g], 0, 4, s);
        bump<<<1, 1, 0, s>>>(v[g]);
        cudaEventRecord(done[g], s);
    }
    cudaMemcpy(&h, v[7], 4, cudaMemcpyDeviceToHost);
    for (int *p : v) cudaFree(p);
    return h != 8;
}
