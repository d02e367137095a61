// The source pitch of the upload is given in elements, so it is smaller than the row width in
// bytes and cudaMemcpy2D rejects the copy.
#include <cstdio>
#include <cstdlib>

#define W 50
#define H 20
#define GPU_CALL(x) { cudaError_t e = (x); if (e != cudaSuccess) { fprintf(stderr, "%s\n", cudaGetErrorName(e)); return EXIT_FAILURE; } }

__global__ void brighten(float *img, size_t pitch, float gain)
{
    int x = blockIdx.x * blockDim.x + threadIdx.x;
    int y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x < W && y < H) {
        float *row = (float *)((char *)img + y * pitch);
        row[x] *= gain;
    }
}

int main()
{
    float img[H][W];
    for (int y = 0; y < H; y++)
        for (int x = 0; x < W; x++)
            img[y][x] = x + y;

    float *d_img;
    size_t pitch;
    GPU_CALL(cudaMallocPitch((void **)&d_img, &pitch, W * sizeof(float), H));
#ifndef FIXED
    GPU_CALL(cudaMemcpy2D(d_img, pitch, img, W, W * sizeof(float), H, cudaMemcpyHostToDevice));  // expect: bad-copy
#else
    GPU_CALL(cudaMemcpy2D(d_img, pitch, img, W * sizeof(float), W * sizeof(float), H, cudaMemcpyHostToDevice));
#endif

    dim3 block(16, 16), grid((W + 15) / 16, (H + 15) / 16);
    brighten<<<grid, block>>>(d_img, pitch, 1.5f);
    GPU_CALL(cudaMemcpy2D(img, W * sizeof(float), d_img, pitch, W * sizeof(float), H, cudaMemcpyDeviceToHost));

    printf("%.1f %.1f\n", img[1][2], img[H - 1][W - 1]);
    GPU_CALL(cudaFree(d_img));
    return 0;
}
