// Order passes from lane 0 to lane 2 through lane 1, by two masks.
// options: --grid 1 --block 3
__global__ void relay(int *out)
{
    __shared__ int note;
    int lane = threadIdx.x;
    if (lane == 0) note = 5;
    if (lane < 2) __syncwarp(0x3);
    if (lane > 0) __syncwarp(0x6);
    if (lane == 2) *out = note;
}
