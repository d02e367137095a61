// Pixels take three bytes, but each thread writes four, so neighbours share one byte.
// options: --grid 1 --block 16 --array rgb=64:zeros
// never says: Likely cause
__global__ void paint(unsigned char *rgb)
{
    unsigned colour = 0x01020304u + threadIdx.x;
#ifndef FIXED
    memcpy(rgb + 3 * threadIdx.x, &colour, 4);  // expect: data-race
#else
    memcpy(rgb + 3 * threadIdx.x, &colour, 3);
#endif
}
