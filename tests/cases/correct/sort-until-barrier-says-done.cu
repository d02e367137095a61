// An odd-even sort ends when __syncthreads_or reports no swap.
__managed__ int v[64];

__global__ void sort()
{
    bool swapped;
    do {
        swapped = false;
        for (int phase = 0; phase < 2; phase++) {
            int i = 2 * threadIdx.x + phase;
            if (i < 63 && v[i] > v[i + 1]) {
                int t = v[i]; v[i] = v[i + 1]; v[i + 1] = t;
                swapped = true;
            }
            __syncthreads();
        }
    } while (__syncthreads_or(swapped));
}

int main()
{
    for (int i = 0; i < 64; i++) v[i] = i * 37 % 64;
    sort<<<1, 32>>>();
    cudaDeviceSynchronize();
    for (int i = 0; i < 64; i++) if (v[i] != i) return 1;
}
