// The host fills a stack array far past its end.
#include <cstdio>

int main()
{
    int h[16];
#ifndef FIXED
    int n = 256;
#else
    int n = 16;
#endif
    for (int i = 0; i < n; i++) h[i] = i;  // expect: out-of-bounds
    printf("%d\n", h[3]);
}
