// The grid's x extent is computed from the height and its y extent from the width, so the right
// half of the wide image is never written.
// says: x and y are swapped
#include <stdio.h>
#include <stdlib.h>

#define IMG_W 96
#define IMG_H 40

__global__ void negative(const unsigned char *src, unsigned char *dst, int w, int h)
{
    int px = blockIdx.x * blockDim.x + threadIdx.x;
    int py = blockIdx.y * blockDim.y + threadIdx.y;
    if (px < w && py < h)
        dst[py * w + px] = 255 - src[py * w + px];
}

int main(void)
{
    size_t pixels = IMG_W * IMG_H;
    unsigned char *photo = (unsigned char *)malloc(pixels);
    unsigned char *edited = (unsigned char *)malloc(pixels);
    for (size_t i = 0; i < pixels; i++) photo[i] = (unsigned char)(i % 200);

    unsigned char *d_photo, *d_edited;
    cudaMalloc((void **)&d_photo, pixels);
    cudaMalloc((void **)&d_edited, pixels);
    cudaMemcpy(d_photo, photo, pixels, cudaMemcpyHostToDevice);

    dim3 block(16, 16);
#ifndef FIXED
    dim3 grid((IMG_H + 15) / 16, (IMG_W + 15) / 16);
#else
    dim3 grid((IMG_W + 15) / 16, (IMG_H + 15) / 16);
#endif
    negative<<<grid, block>>>(d_photo, d_edited, IMG_W, IMG_H);
    cudaMemcpy(edited, d_edited, pixels, cudaMemcpyDeviceToHost);

    long brightness = 0;
    for (size_t i = 0; i < pixels; i++) brightness += edited[i];  // expect: unwritten-output
    printf("total brightness = %ld\n", brightness);

    cudaFree(d_photo);
    cudaFree(d_edited);
    free(photo);
    free(edited);
    return 0;
}
