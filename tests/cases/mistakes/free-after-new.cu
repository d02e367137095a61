// Memory from new[] is given to free.
#include <cstdlib>

int main()
{
    int *h = new int[8]();
#ifndef FIXED
    free(h);  // expect: invalid-free
#else
    delete[] h;
#endif
}
