// The product of the thread index and the source length exceeds INT_MAX for the last threads and
// wraps, giving a negative source index.
#include <stdio.h>
#include <stdlib.h>

__global__ void resample(const short *src, int srcLen, short *dst, int dstLen)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < dstLen) {
#ifndef FIXED
        int pick = i * srcLen / dstLen;
#else
        int pick = (int)((long long)i * srcLen / dstLen);
#endif
        dst[i] = src[pick];  // expect: out-of-bounds
    }
}

int main()
{
    int srcLen = 176400, dstLen = 16000;
    short *src = (short *)malloc(srcLen * sizeof(short));
    short *dst = (short *)malloc(dstLen * sizeof(short));
    for (int i = 0; i < srcLen; i++) src[i] = (short)(i % 1000);

    short *d_src, *d_dst;
    cudaMalloc(&d_src, srcLen * sizeof(short));
    cudaMalloc(&d_dst, dstLen * sizeof(short));
    cudaMemcpy(d_src, src, srcLen * sizeof(short), cudaMemcpyHostToDevice);

    resample<<<(dstLen + 255) / 256, 256>>>(d_src, srcLen, d_dst, dstLen);
    if (cudaMemcpy(dst, d_dst, dstLen * sizeof(short), cudaMemcpyDeviceToHost) != cudaSuccess) {
        printf("copy failed\n");
        return 1;
    }
    printf("%d %d %d\n", dst[1], dst[dstLen / 2], dst[dstLen - 1]);

    cudaFree(d_src);
    cudaFree(d_dst);
    free(src);
    free(dst);
    return 0;
}
