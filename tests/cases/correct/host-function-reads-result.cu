// A host function in the stream reads what the kernel before it wrote to mapped memory.
int seen;
__global__ void fill(int *v) { *v = 8; }

int main()
{
    static int registered[4];
    int *d;
    cudaHostRegister(registered, sizeof registered, cudaHostRegisterMapped);
    cudaHostGetDevicePointer(&d, registered, 0);
    cudaStream_t s;
    cudaStreamCreate(&s);
    fill<<<1, 1, 0, s>>>(d);
    cudaLaunchHostFunc(s, [](void *p) { seen = *(int *)p; }, registered);
    cudaStreamSynchronize(s);
    cudaHostUnregister(registered);
    return seen != 8;
}
