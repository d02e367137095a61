// The tree reduction spans eight blocks but uses __syncthreads between steps, which does not order
// one block's writes against another block's reads.
// says: holds only within each block
#include <iostream>
#include <vector>

#ifndef FIXED
__global__ void lowest(int *cost, int n)
#else
__global__ void lowest(int *cost, int span)
#endif
{
    int me = blockIdx.x * blockDim.x + threadIdx.x;
#ifndef FIXED
    for (int span = n / 2; span >= 1; span /= 2) {
        if (me < span) {
            int rival = cost[me + span];
            cost[me] = min(cost[me], rival);  // expect: data-race
        }
        __syncthreads();
#else
    if (me < span) {
        int rival = cost[me + span];
        cost[me] = min(cost[me], rival);
#endif
    }
}

int main()
{
    const int n = 2048;
    std::vector<int> cost(n);
    for (int i = 0; i < n; ++i) cost[i] = 20 + (i * 37 + 1500) % 2053;

    int *d_cost;
    cudaMalloc(&d_cost, n * sizeof(int));
    cudaMemcpy(d_cost, cost.data(), n * sizeof(int), cudaMemcpyHostToDevice);

#ifndef FIXED
    lowest<<<8, 128>>>(d_cost, n);
#else
    for (int span = n / 2; span >= 1; span /= 2)
        lowest<<<8, 128>>>(d_cost, span);
#endif

    int cheapest = 0;
    cudaMemcpy(&cheapest, d_cost, sizeof(int), cudaMemcpyDeviceToHost);
    std::cout << "cheapest offer: " << cheapest << std::endl;

    cudaFree(d_cost);
    return 0;
}
