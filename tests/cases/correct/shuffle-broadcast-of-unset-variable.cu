// Only lane 0 sets the value that a shuffle broadcasts, as in the CUDA programming guide.
// options: --grid 1 --block 32
__global__ void broadcast(int *out)
{
    int value;
    if (threadIdx.x == 0) value = 1234;
    value = __shfl_sync(0xffffffff, value, 0);
    out[threadIdx.x] = value;
}
