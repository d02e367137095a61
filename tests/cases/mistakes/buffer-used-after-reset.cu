// cudaDeviceReset has freed the managed buffer that the host then reads.
int main()
{
    int *m;
    cudaMallocManaged(&m, 16);
    m[0] = 0;
#ifndef FIXED
    cudaDeviceReset();
#endif
    int first = m[0];  // expect: use-after-free
    cudaDeviceReset();
    return first;
}
