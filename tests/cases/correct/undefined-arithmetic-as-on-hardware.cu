// Out-of-range conversions and shifts give what a GPU gives.
#include <climits>
#include <cstdio>

__global__ void show(float big, float nan, int by, int minusOne)
{
    printf("%d %u %d %d %d %d\n", (int)big, (unsigned)-big, (int)nan, 1 << by, -8 >> by, INT_MIN / minusOne);
}

int main()
{
    show<<<1, 1>>>(1e20f, __builtin_nanf(""), 33, -1);
    return cudaDeviceSynchronize();
}
