// cudaDeviceSynchronize waits for the current GPU alone.
// options: --gpus 2
// says: GPU 0
__global__ void fill(int *v) { *v = 1; }

int main()
{
    int *part[2];
    for (int g = 0; g < 2; g++) {
        cudaSetDevice(g);
        cudaMallocManaged(&part[g], sizeof(int));
        fill<<<1, 1>>>(part[g]);
#ifdef FIXED
        cudaDeviceSynchronize();
#endif
    }
    cudaDeviceSynchronize();
    int sum = *part[0] + *part[1];  // expect: missing-sync
    for (int *p : part) cudaFree(p);
    return sum != 2;
}
