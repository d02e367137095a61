// Since Volta, lanes may make the same warp call from different branches.
__managed__ int out[32];

__global__ void trade()
{
    int lane = threadIdx.x;
    if (lane < 16) out[lane] = __shfl_xor_sync(~0u, lane, 16);
    else out[lane] = -__shfl_xor_sync(~0u, 2 * lane, 16);
}

int main()
{
    trade<<<1, 32>>>();
    cudaDeviceSynchronize();
    return out[1] != 34 || out[17] != -1;
}
