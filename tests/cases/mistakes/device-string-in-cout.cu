// std::cout is given a string that lies on the device.
#include <iostream>

int main()
{
    char h[] = "hello", *d;
    cudaMalloc(&d, sizeof h);
    cudaMemcpy(d, h, sizeof h, cudaMemcpyHostToDevice);
#ifndef FIXED
    std::cout << d << std::endl;  // expect: device-pointer-on-host
#else
    std::cout << h << std::endl;
#endif
    cudaFree(d);
}
