// A download of unwritten bytes is overwritten by library calls before any use.
#include <cstdio>
#include <cstring>

int main()
{
    char text[32], *d;
    int numbers[8];
    cudaMalloc(&d, 32);
    cudaMemcpy(text, d, 32, cudaMemcpyDeviceToHost);
    cudaMemcpy(numbers, d, 32, cudaMemcpyDeviceToHost);
    cudaFree(d);
    snprintf(text, sizeof text, "%d", 42);
    sscanf(text, "%d", &numbers[0]);
    strcpy(text + 8, "x");
    return numbers[0] != 42 || text[0] != '4' || text[8] != 'x';
}
