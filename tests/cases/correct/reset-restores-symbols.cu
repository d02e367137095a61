// cudaDeviceReset gives __device__ variables their first values again.
__device__ int counter = 10;
__global__ void add() { counter++; }

int main()
{
    int h;
    add<<<1, 1>>>();
    cudaDeviceReset();
    add<<<1, 1>>>();
    cudaMemcpyFromSymbol(&h, counter, 4);
    return h != 11;
}
