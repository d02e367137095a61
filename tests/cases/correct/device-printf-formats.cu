// Device printf handles widths, strings, long values and local text.
#include <cstdio>

__global__ void show()
{
    char word[] = "abc";
    printf("%5.2f|%-4d|%llu|%s|%c|%#x|%e|%lu|%%|%*d\n", 3.14159f, 7, 1ull << 40, word, 'z', 255, 1e-3, sizeof(double), 4, 2);
}

int main()
{
    show<<<1, 1>>>();
    printf("host first\n");
    cudaDeviceSynchronize();
    printf("host last\n");
}
