// cudaMalloc is given the pointer's value, not its address.
int main()
{
    int h[4] = {}, *d = nullptr;
#ifndef FIXED
    cudaMalloc((void **)d, sizeof h);  // expect: api-error
#else
    cudaMalloc((void **)&d, sizeof h);
#endif
    cudaMemcpy(d, h, sizeof h, cudaMemcpyHostToDevice);
    cudaFree(d);
}
