// A 48 by 48 block has 2304 threads, above the limit of 1024, so the launch fails and nothing
// checks for it.
#include <iostream>
using namespace std;

#define N 48

__global__ void blend(float *base, const float *overlay)
{
    int col = blockIdx.x * blockDim.x + threadIdx.x;
    int row = blockIdx.y * blockDim.y + threadIdx.y;
    if (row < N && col < N)
        base[row * N + col] = 0.5f * (base[row * N + col] + overlay[row * N + col]);
}

int main()
{
    float base[N][N], overlay[N][N];
    for (int i = 0; i < N; i++)
        for (int j = 0; j < N; j++) {
            base[i][j] = i;
            overlay[i][j] = 2 * j + 1;
        }

    float *d_base, *d_overlay;
    cudaMalloc(&d_base, sizeof(base));
    cudaMalloc(&d_overlay, sizeof(overlay));
    cudaMemcpy(d_base, base, sizeof(base), cudaMemcpyHostToDevice);
    cudaMemcpy(d_overlay, overlay, sizeof(overlay), cudaMemcpyHostToDevice);

#ifndef FIXED
    dim3 threads(N, N);
#else
    dim3 threads(16, 16);
#endif
    dim3 blocks(N / threads.x, N / threads.y);
    blend<<<blocks, threads>>>(d_base, d_overlay);  // expect: invalid-launch

    cudaMemcpy(base, d_base, sizeof(base), cudaMemcpyDeviceToHost);
    cout << base[0][0] << " " << base[N - 1][N - 1] << endl;

    cudaFree(d_base);
    cudaFree(d_overlay);
    return 0;
}
