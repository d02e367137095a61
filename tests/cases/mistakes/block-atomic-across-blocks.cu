// atomicAdd_block is atomic only among the threads of one block.
// options: --grid 4 --block 32 --array total=1:zeros
// says: _block
__global__ void count(int *total)
{
#ifndef FIXED
    atomicAdd_block(total, 1);  // expect: data-race
#else
    atomicAdd(total, 1);
#endif
}
