// Each thread reads the tile element stored by its mirror thread with no barrier between the
// stores and the loads.
// says: a barrier is missing between
#include <cstdio>

const int SIDE = 16;

template <typename T>
__global__ void flip(const T *in, T *out, int width, int height)
{
    __shared__ T patch[SIDE][SIDE + 1];

    int x = blockIdx.x * SIDE + threadIdx.x;
    int y = blockIdx.y * SIDE + threadIdx.y;
    patch[threadIdx.y][threadIdx.x] = in[y * width + x];  // expect: data-race
#ifdef FIXED
    __syncthreads();
#endif

    x = blockIdx.y * SIDE + threadIdx.x;
    y = blockIdx.x * SIDE + threadIdx.y;
    out[y * height + x] = patch[threadIdx.x][threadIdx.y];
}

int main()
{
    const int width = 64, height = 32;
    double *a, *b;
    cudaMallocManaged(&a, width * height * sizeof(double));
    cudaMallocManaged(&b, width * height * sizeof(double));
    for (int i = 0; i < width * height; i++) a[i] = i;

    dim3 grid(width / SIDE, height / SIDE), block(SIDE, SIDE);
    flip<<<grid, block>>>(a, b, width, height);
    cudaDeviceSynchronize();

    int matches = 0;
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++)
            matches += (b[x * height + y] == a[y * width + x]);
    printf("%d / %d elements match\n", matches, width * height);

    cudaFree(a);
    cudaFree(b);
    return 0;
}
