// A second cudaMalloc into the same pointer loses the first buffer.
int main()
{
    int *d;
    cudaMalloc(&d, 40);  // expect: leak warning
#ifdef FIXED
    cudaFree(d);
#endif
    cudaMalloc(&d, 80);
    cudaFree(d);
}
