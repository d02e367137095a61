// Host code passes a __device__ array to a kernel by its name.
// says: cudaGetSymbolAddress
__device__ int table[8];
__global__ void fill(int *p) { p[threadIdx.x] = 1; }  // expect: host-pointer-on-device

int main()
{
    int *p = table;
#ifdef FIXED
    cudaGetSymbolAddress((void **)&p, table);
#endif
    fill<<<1, 8>>>(p);
    cudaDeviceSynchronize();
}
