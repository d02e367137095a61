// No barrier follows the inner product, so fast threads overwrite the shared tiles with the next
// pair while slower threads still read the current one.
// says: a barrier is missing inside the loop
#include <cstdio>
#include <vector>

#define TILE 16
#define DIM 64

__global__ void multiply(const float *P, const float *Q, float *R)
{
    __shared__ float tileP[TILE][TILE];
    __shared__ float tileQ[TILE][TILE];

    int tx = threadIdx.x, ty = threadIdx.y;
    int row = blockIdx.y * TILE + ty;
    int col = blockIdx.x * TILE + tx;
    float value = 0.0f;

    for (int phase = 0; phase < DIM / TILE; phase++) {
        tileP[ty][tx] = P[row * DIM + phase * TILE + tx];  // expect: data-race
        tileQ[ty][tx] = Q[(phase * TILE + ty) * DIM + col];
        __syncthreads();
        for (int k = 0; k < TILE; k++)
            value += tileP[ty][k] * tileQ[k][tx];
#ifdef FIXED
        __syncthreads();
#endif
    }
    R[row * DIM + col] = value;
}

int main()
{
    const size_t bytes = DIM * DIM * sizeof(float);
    std::vector<float> P(DIM * DIM), Q(DIM * DIM), R(DIM * DIM);
    for (int i = 0; i < DIM * DIM; i++) {
        P[i] = i % 7;
        Q[i] = i % 5;
    }

    float *dP, *dQ, *dR;
    cudaMalloc(&dP, bytes);
    cudaMalloc(&dQ, bytes);
    cudaMalloc(&dR, bytes);
    cudaMemcpy(dP, P.data(), bytes, cudaMemcpyHostToDevice);
    cudaMemcpy(dQ, Q.data(), bytes, cudaMemcpyHostToDevice);

    multiply<<<dim3(DIM / TILE, DIM / TILE), dim3(TILE, TILE)>>>(dP, dQ, dR);
    cudaMemcpy(R.data(), dR, bytes, cudaMemcpyDeviceToHost);

    float trace = 0.0f;
    for (int i = 0; i < DIM; i++) trace += R[i * DIM + i];
    printf("trace = %.0f\n", trace);

    cudaFree(dP);
    cudaFree(dQ);
    cudaFree(dR);
    return 0;
}
