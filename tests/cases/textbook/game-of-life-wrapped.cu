__global__ void life(const unsigned char* world, unsigned char* next, unsigned w, unsigned h) {
    unsigned size = w * h;
    for (unsigned cell = blockIdx.x * blockDim.x + threadIdx.x; cell < size;
         cell += blockDim.x * gridDim.x) {
        unsigned x = cell % w, y = cell - x;
        unsigned left = (x + w - 1) % w, right = (x + 1) % w;
        unsigned up = (y + size - w) % size;
#ifdef FIXED
        unsigned down = (y + w) % size;
#else
        unsigned down = y + w;
#endif
        unsigned alive = world[left + y] + world[right + y] + world[x + up] + world[x + down];  // expect: out-of-bounds
        next[x + y] = alive == 3 || (alive == 2 && world[x + y]);
    }
}
