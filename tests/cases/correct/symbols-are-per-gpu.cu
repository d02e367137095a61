// Each GPU has its own copy of a __device__ variable.
// options: --gpus 2
__device__ int counter = 10;
__global__ void add(int x) { counter += x; }

int main()
{
    int h[2];
    for (int g = 0; g < 2; g++) { cudaSetDevice(g); add<<<1, 1>>>(g + 1); }
    for (int g = 0; g < 2; g++) { cudaSetDevice(g); cudaMemcpyFromSymbol(&h[g], counter, 4); }
    return h[0] != 11 || h[1] != 12;
}
