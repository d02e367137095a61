// printf is given a string that lies on the device.
#include <cstdio>

int main()
{
    char h[] = "hello", *d;
    cudaMalloc(&d, sizeof h);
    cudaMemcpy(d, h, sizeof h, cudaMemcpyHostToDevice);
#ifndef FIXED
    printf("text: %s!\n", d);  // expect: device-pointer-on-host
#else
    printf("text: %s!\n", h);
#endif
    cudaFree(d);
}
