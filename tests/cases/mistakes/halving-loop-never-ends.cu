// The loop continues while the width is at least zero, and halving zero gives zero, so it never
// ends.
#include <cstdio>

#define TEAMS 64

__global__ void knockout(const int *rating, int *winner)
{
    __shared__ int bracket[TEAMS];
    int seat = threadIdx.x;
    bracket[seat] = rating[seat];
    __syncthreads();

    int width = blockDim.x / 2;
#ifndef FIXED
    while (width >= 0) {  // expect: hang
#else
    while (width > 0) {
#endif
        if (seat < width)
            bracket[seat] = max(bracket[seat], bracket[seat + width]);
        __syncthreads();
        width /= 2;
    }
    if (seat == 0) *winner = bracket[0];
}

int main()
{
    int rating[TEAMS], winner = 0;
    for (int i = 0; i < TEAMS; i++) rating[i] = 1200 + (i * 91) % 500;

    int *d_rating, *d_winner;
    cudaMalloc(&d_rating, sizeof(rating));
    cudaMalloc(&d_winner, sizeof(int));
    cudaMemcpy(d_rating, rating, sizeof(rating), cudaMemcpyHostToDevice);

    knockout<<<1, TEAMS>>>(d_rating, d_winner);
    cudaMemcpy(&winner, d_winner, sizeof(int), cudaMemcpyDeviceToHost);
    printf("top rating: %d\n", winner);

    cudaFree(d_rating);
    cudaFree(d_winner);
    return 0;
}
