// Even and odd threads wait at two different __syncthreads calls in the arms of a thread-dependent
// if/else.
#include <iostream>

#define PLAYERS 64

__global__ void tradeCards(int *hand)
{
    __shared__ int table[PLAYERS];
    int me = threadIdx.x;

    if (me % 2 == 0) {
        table[me] = hand[me] * 2;
#ifndef FIXED
        __syncthreads();  // expect: barrier-divergence
        hand[me] = table[me + 1];
#endif
    } else {
        table[me] = hand[me] + 100;
#ifndef FIXED
        __syncthreads();
        hand[me] = table[me - 1];
#endif
    }
#ifdef FIXED
    __syncthreads();
    hand[me] = (me % 2 == 0) ? table[me + 1] : table[me - 1];
#endif
}

int main()
{
    int hand[PLAYERS];
    for (int i = 0; i < PLAYERS; i++) hand[i] = i + 1;

    int *devHand;
    cudaMalloc(&devHand, sizeof(hand));
    cudaMemcpy(devHand, hand, sizeof(hand), cudaMemcpyHostToDevice);

    tradeCards<<<1, PLAYERS>>>(devHand);

    cudaMemcpy(hand, devHand, sizeof(hand), cudaMemcpyDeviceToHost);
    for (int i = 0; i < 6; i++) std::cout << hand[i] << " ";
    std::cout << std::endl;

    cudaFree(devHand);
    return 0;
}
