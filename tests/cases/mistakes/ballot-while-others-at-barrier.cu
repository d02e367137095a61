// Half of the lanes named in a ballot wait at a block barrier instead.
// options: --grid 1 --block 32
__global__ void vote(unsigned *out)
{
    unsigned votes = 0;
#ifndef FIXED
    if (threadIdx.x % 2)
#endif
        votes = __ballot_sync(~0u, threadIdx.x > 7);  // expect: warp-mask
    __syncthreads();
    out[threadIdx.x] = votes;
}
