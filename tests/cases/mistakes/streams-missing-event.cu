// The upload is queued on one stream and the kernel that reads it on another, with no event
// ordering the two.
#include <cassert>
#include <cstdio>

inline void ok(cudaError_t e) { assert(e == cudaSuccess); (void)e; }

__global__ void differences(const int *in, int *out, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n - 1)
        out[i] = in[i + 1] - in[i];  // expect: missing-sync
}

int main()
{
    const int n = 8192;
    int *readings, *deltas, *dIn, *dOut;
    ok(cudaHostAlloc(&readings, n * sizeof(int), cudaHostAllocDefault));
    ok(cudaHostAlloc(&deltas, (n - 1) * sizeof(int), cudaHostAllocDefault));
    ok(cudaMalloc(&dIn, n * sizeof(int)));
    ok(cudaMalloc(&dOut, (n - 1) * sizeof(int)));
    for (int i = 0; i < n; i++) readings[i] = i * i;

    cudaStream_t transfer, compute;
    ok(cudaStreamCreateWithFlags(&transfer, cudaStreamNonBlocking));
    ok(cudaStreamCreateWithFlags(&compute, cudaStreamNonBlocking));
#ifdef FIXED
    cudaEvent_t uploaded;
    ok(cudaEventCreateWithFlags(&uploaded, cudaEventDisableTiming));
#endif

    ok(cudaMemcpyAsync(dIn, readings, n * sizeof(int), cudaMemcpyHostToDevice, transfer));
#ifdef FIXED
    ok(cudaEventRecord(uploaded, transfer));
    ok(cudaStreamWaitEvent(compute, uploaded, 0));
#endif
    differences<<<n / 256, 256, 0, compute>>>(dIn, dOut, n);
    ok(cudaMemcpyAsync(deltas, dOut, (n - 1) * sizeof(int), cudaMemcpyDeviceToHost, compute));
    ok(cudaDeviceSynchronize());

    printf("%d %d %d\n", deltas[0], deltas[100], deltas[n - 2]);

#ifdef FIXED
    ok(cudaEventDestroy(uploaded));
#endif
    ok(cudaStreamDestroy(transfer));
    ok(cudaStreamDestroy(compute));
    ok(cudaFree(dIn));
    ok(cudaFree(dOut));
    ok(cudaFreeHost(readings));
    ok(cudaFreeHost(deltas));
    return 0;
}
