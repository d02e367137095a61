// Each thread sets its own bit, but 32 threads share every word.
// options: --grid 1 --block 64 --array bits=2:zeros
// says: atomic
__global__ void mark(unsigned *bits)
{
    unsigned t = threadIdx.x;
#ifndef FIXED
    bits[t / 32] |= 1u << (t % 32);  // expect: data-race
#else
    atomicOr(&bits[t / 32], 1u << (t % 32));
#endif
}
