// Each half of the warp waits for itself, then reads what the other half wrote.
// options: --grid 1 --block 32
__global__ void swapHalves(int *out)
{
    __shared__ int box[32];
    int lane = threadIdx.x;
    box[lane] = lane;
#ifndef FIXED
    __syncwarp(lane < 16 ? 0x0000ffffu : 0xffff0000u);
#else
    __syncwarp();
#endif
    out[lane] = box[lane ^ 16];  // expect: data-race
}
