// Many threads store the same value in a flag.
// options: --grid 2 --block 32 --array changed=1:zeros
__global__ void mark(bool *changed)
{
#ifdef FIXED
    if (blockIdx.x == 0 && threadIdx.x == 0)
#endif
        *changed = true;  // expect: data-race warning
}
