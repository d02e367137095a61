// Device memory is given to free; the leak is a consequence.
// says: cudaFree
#include <cstdlib>

int main()
{
    char *d;
    cudaMalloc(&d, 100);
#ifndef FIXED
    free(d);  // expect: invalid-free
#else
    cudaFree(d);
#endif
}
