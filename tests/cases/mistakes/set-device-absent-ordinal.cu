// The device count is passed to cudaSetDevice as if ordinals started at 1, which names a GPU that
// does not exist.
#include <stdio.h>
#include <cuda_runtime.h>

__global__ void cubes(int *out)
{
    int t = threadIdx.x;
    out[t] = t * t * t;
}

int main()
{
    int gpus = 0;
    cudaGetDeviceCount(&gpus);
    if (gpus == 0) {
        printf("no GPU\n");
        return 1;
    }

    /* run on the last card */
#ifndef FIXED
    cudaSetDevice(gpus);  // expect: api-error
#else
    cudaSetDevice(gpus - 1);
#endif

    int out[16];
    int *d_out;
    cudaMalloc((void **)&d_out, sizeof out);
    cubes<<<1, 16>>>(d_out);
    cudaMemcpy(out, d_out, sizeof out, cudaMemcpyDeviceToHost);

    printf("%d %d %d\n", out[2], out[9], out[15]);
    cudaFree(d_out);
    return 0;
}
